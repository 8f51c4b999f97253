#pragma once

#include "model/job/write_type.h"

#include <QWidget>

namespace rowcall {

/// Lets the user choose a format and a total for each of a sheet's columns. If `columns` are not known, their
/// names can be typed.
void askForSheetLook(QWidget *parent, const SheetSettings &sheet, const Fields &columns,
                     const std::function<void(const SheetSettings &)> &accept);

} // namespace rowcall
