#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Runs one attempt of a task with its table writes rolled back, and shows its output. If a rollback would
/// not undo it all, it asks first. `iteration` is 0 outside a loop.
void tryTask(QWidget *parent, const InspectorContext &context, const QString &taskKey, int iteration);

} // namespace rowcall
