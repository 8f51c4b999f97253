#pragma once

#include "model/history/history.h"
#include "model/run/environment.h"

namespace rowcall {

struct PlannedRun
{
    QString jobKey;
    NamedValues overrides;
    RowSelection selection;
    bool runsAllRows = false;
};

/// How many mails a run would send at most, judged from the data as it is now. Nothing if the job sends mail,
/// but only the run will show how much. Drafts do not count. Throws if the job cannot be read, or needs a
/// mail server that is not set up.
std::optional<qint64> countMails(Environment &environment, History &history, const PlannedRun &run,
                                 const std::stop_token &stop);

} // namespace rowcall
