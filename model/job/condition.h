#pragma once

#include "model/job/job.h"

namespace rowcall {

/// The settings of an If/else task.
struct Condition
{
    QString left;
    QString op = "EQUAL_TO";
    QString right;

    static Condition of(const Task &task);
    JsonObject toSettings() const;
    /// "a ≥ b".
    QString describe() const;
};

TaskType describeConditionType();

} // namespace rowcall
