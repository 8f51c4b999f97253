#include "model/history/recovery.h"

#include "model/data/error.h"

#include <map>

namespace rowcall {
namespace {

/// All that a receipt tells without the journal.
CommitJournal::Entry entryOfNote(const QByteArray &note)
{
    // Rowcall 0.1 wrote the first five numbers, and the parameters on a second line.
    const qsizetype lineEnd = note.indexOf('\n');
    const QByteArrayList numbers = note.left(lineEnd).split(' ');
    const auto number = [&numbers](int index) { return numbers.value(index).toLongLong(); };
    AttemptReport lost{
        {.subject = {number(0), int(number(1))},
         .status = {State::Success, int(number(2)), number(3)},
         .parameters = note.mid(lineEnd + 1),
         .codeId = number(4),
         .isOutputLost = true,
         .pass = std::max(int(number(5)), 1)},
        {.log = Tr::tr("Its writes were committed, but Rowcall ended before it could keep the output.")}};
    CommitJournal::Entry entry{.committingStep = int(number(7)), .needsReceipt = true};
    for (qint64 step = number(6); step <= entry.committingStep; ++step) {
        lost.attempt.status.step = qint16(step);
        entry.steps << lost;
    }
    lost.attempt.status.standingSteps = lost.attempt.status.step;
    entry.report = lost;
    if (number(8) != 0)
        entry.report = {beforeNextStep(lost.attempt)};
    else
        entry.steps.removeLast();
    return entry;
}

bool isInHistory(StateStore &states, const CommitJournal::Entry &entry)
{
    const Attempt &attempt = entry.report.attempt;
    const Status known =
        states.attempts().statuses(attempt.subject.owner, attempt.subject.iteration - 1, 1).first();
    if (known.attempts != attempt.status.attempts)
        return known.attempts > attempt.status.attempts;
    return known.state != State::Running || known.standingSteps > entry.committingStep;
}

} // namespace

QByteArray receiptNoteOf(const Attempt &attempt, int firstStep, int lastStep, bool hasMoreSteps)
{
    QByteArray note;
    for (const qint64 number : std::initializer_list<qint64>{
             attempt.subject.owner, attempt.subject.iteration, attempt.status.attempts, attempt.status.start,
             attempt.codeId, attempt.pass, firstStep, lastStep, hasMoreSteps ? 1 : 0})
        note += QByteArray::number(number) + ' ';
    return note + '\n';
}

Attempt beforeNextStep(const Attempt &attempt)
{
    Status status = attempt.status;
    status.state = State::Interrupted;
    status.standingSteps = ++status.step;
    return {.subject = attempt.subject,
            .status = status,
            .error = Tr::tr("The steps before this one stand. A repair goes on from here."),
            .pass = attempt.pass};
}

QList<CommitJournal::Entry> recoverAttempts(StateStore &states, const QString &journalPath,
                                            const QByteArrayList &notes)
{
    std::map<std::tuple<qint64, int, int, int>, CommitJournal::Entry> lost;
    const auto keyOf = [](const CommitJournal::Entry &entry) {
        const Attempt &attempt = entry.report.attempt;
        return std::tuple(attempt.subject.owner, attempt.subject.iteration, attempt.status.attempts,
                          entry.committingStep);
    };
    // A power cut can take the journal, and Rowcall 0.1 wrote none.
    for (const QByteArray &note : notes) {
        if (const CommitJournal::Entry committed = entryOfNote(note); !isInHistory(states, committed))
            lost[keyOf(committed)] = committed;
    }
    CommitJournal::read(journalPath, [&](CommitJournal::Entry entry) {
        const auto known = lost.find(keyOf(entry));
        const bool hasReceipt = known != lost.end() && known->second.needsReceipt;
        if (hasReceipt ? !entry.needsReceipt : entry.needsReceipt || isInHistory(states, entry))
            return;
        QString &log = entry.report.output.log;
        if (entry.report.attempt.status.state == State::Success)
            log +=
                (log.isEmpty() ? "" : "\n") + Tr::tr("Its writes were committed just before Rowcall ended.");
        lost[keyOf(entry)] = std::move(entry);
    });
    QList<CommitJournal::Entry> entries;
    for (auto &[key, entry] : lost)
        entries << std::move(entry);
    return entries;
}

} // namespace rowcall
