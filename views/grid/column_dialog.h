#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Renames or retypes the column of TableEdits at `column`, or with -1 adds one.
void openColumnDialog(QWidget *parent, TableDocument &document, int column);

} // namespace rowcall
