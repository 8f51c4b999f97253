#pragma once

#include "views/runs/output_view.h"

namespace rowcall {

/// Which attempt of a task or an iteration to read, and which of its steps.
struct AttemptChoice
{
    Subject subject;
    StoredRows loopInputs;
    QStringList steps; ///< Empty unless there are several.
    int number = 0;
    int step = wholeRow; ///< By default the one that it has reached.
};

/// One attempt as the output pane shows it.
struct AttemptReading
{
    QList<Status> attempts; ///< Newest first.
    Status status;          ///< Of the chosen attempt as a whole.
    int step = 0;
    AttemptView view; ///< Of that step.
    RunSummary child;
    QString fix; ///< How its input differs from what the lookup gave.
};

/// For a background thread.
AttemptReading readAttempt(History &history, const AttemptChoice &choice);

} // namespace rowcall
