#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Runs a task, or one row through all the steps of its loop, with the table writes rolled back, and shows
/// the output. If a rollback would not undo it all, it asks first. `iteration` is 0 outside a loop.
void tryTask(QWidget *parent, const InspectorContext &context, const QString &taskKey, int iteration);

} // namespace rowcall
