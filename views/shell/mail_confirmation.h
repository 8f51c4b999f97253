#pragma once

#include "model/run/mail_count.h"
#include "views/documents/project.h"

namespace rowcall {

/// Calls `start`, but first asks the user if the run would send more than a few mails.
void confirmMails(QWidget *parent, Project &project, const PlannedRun &run,
                  const std::function<void()> &start);

} // namespace rowcall
