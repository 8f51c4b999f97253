#pragma once

#include "model/job/job.h"

namespace rowcall {

/// Reads a job file. Throws, naming the task and the cause, for text that does not describe a job at all;
/// whether the job can run is for validate() to say.
Job jobFromJson(const QString &json);

QString jobToJson(const Job &job);

} // namespace rowcall
