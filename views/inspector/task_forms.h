#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Name, type and warehouse.
Form *makeIdentityForm(const InspectorContext &context);
/// The query, notebook or job that a task runs.
Form *makeTargetForm(const InspectorContext &context);
Form *makeConditionForm(const InspectorContext &context);
/// Depends on, and run if.
Form *makeDependencyForm(const InspectorContext &context);
/// Retries, timeout and the switch that disables a task.
Form *makeRetryForm(const InspectorContext &context);
/// The job's name, timeout and concurrent runs.
Form *makeJobForm(const InspectorContext &context);

} // namespace rowcall
