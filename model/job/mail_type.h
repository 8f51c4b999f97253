#pragma once

#include "model/job/job.h"
#include "model/job/template.h"
#include "model/mail/mail.h"

namespace rowcall {

/// The mail of a Send mail task, with its references filled in. Throws if it has no valid recipient.
Mail mailOf(const Task &task, const std::function<Value(const Reference &)> &valueOf);

/// Whether it is a Send mail task that does not just write drafts.
bool sendsMail(const Task &task);

const TaskType &mailType();

} // namespace rowcall
