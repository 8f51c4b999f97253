#include "views/runs/attempt_reading.h"

#include "model/history/run_changes.h"

namespace rowcall {

namespace {

constexpr qsizetype firstRows = 1000;
constexpr qsizetype maxReadDisplays = 50;

QString describeFix(History &history, const AttemptChoice &choice)
{
    StoredRows fixedRow;
    for (const InputFix &fix : history.fixes(choice.loopInputs.id)) {
        if (fix.iteration == choice.subject.iteration && fix.firstAttempt <= choice.number)
            fixedRow = fix.row;
    }
    if (fixedRow.id == 0)
        return {};
    const QStringList changes =
        describeValueChanges(history.results().read(choice.loopInputs, choice.subject.iteration - 1, 1),
                             history.results().read(fixedRow, 0, 1));
    return changes.isEmpty() ? QString() : Tr::tr("Input fixed: %1").arg(changes.join(", "));
}

/// What has become of the steps before the one that failed.
QString describeEarlierSteps(const Status &status, const QStringList &steps)
{
    QMap<State, QStringList> byState;
    for (int step = 0; step < std::min<int>(status.step, int(steps.size())); ++step)
        byState[stateOfStep(status, step)] << steps[step];
    QStringList sentences;
    if (const QStringList undone = byState.value(State::Undone); !undone.isEmpty())
        sentences << Tr::tr("Undone: %1.").arg(undone.join(", "));
    if (const QStringList kept = byState.value(State::Success); !kept.isEmpty())
        sentences << Tr::tr("Done, and not repeated by a repair: %1.").arg(kept.join(", "));
    return sentences.join('\n');
}

AttemptView viewOf(History &history, const Attempt &attempt)
{
    AttemptView view{.error = attempt.error,
                     .parameters = attempt.parameters,
                     .output = {.log = attempt.log, .values = attempt.values},
                     .code = history.code(attempt.codeId),
                     .errorDetails = attempt.errorDetails};
    for (const StoredDisplay &display : attempt.displays) {
        const bool isRead = view.stored.size() < maxReadDisplays;
        view.output.displays.append({display.logPosition,
                                     isRead ? history.results().read(display.rows, 0, firstRows) : RowSet(),
                                     display.png});
        view.stored << display.rows;
    }
    return view;
}

} // namespace

AttemptReading readAttempt(History &history, const AttemptChoice &choice)
{
    AttemptReading reading{.step = std::max(choice.step, 0), .fix = describeFix(history, choice)};
    for (const Attempt &attempt : history.attempts(choice.subject)) {
        if (attempt.status.state == State::Unchanged)
            continue;
        reading.attempts.prepend(attempt.status);
        if (attempt.status.attempts != choice.number)
            continue;
        reading.status = attempt.status;
        reading.step = choice.step == wholeRow || choice.steps.isEmpty() ? attempt.status.step : choice.step;
        const Attempt shown =
            choice.steps.isEmpty()
                ? attempt
                : history.stepsOf({attempt}, int(choice.steps.size())).first().at(reading.step);
        reading.view = viewOf(history, shown);
        reading.view.errorNote = describeEarlierSteps(attempt.status, choice.steps);
        if (shown.childRunId != 0)
            reading.child = history.run(shown.childRunId).summary;
    }
    return reading;
}

} // namespace rowcall
