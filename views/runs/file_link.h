#pragma once

#include "model/data/value.h"

#include <QWidget>

namespace rowcall {

class Project;

/// Links that open the file which an attempt has written, and its folder. Null if its task `values` name
/// none.
QWidget *makeFileLink(Project &project, const NamedValues &values);

} // namespace rowcall
