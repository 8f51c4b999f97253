#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The job's name, timeout and concurrent runs.
Form *makeJobForm(const InspectorContext &context);

} // namespace rowcall
