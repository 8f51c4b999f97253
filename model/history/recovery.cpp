#include "model/history/recovery.h"

#include "model/data/error.h"

#include <map>

namespace rowcall {
namespace {

Attempt attemptOfNote(const QByteArray &note)
{
    const qsizetype lineEnd = note.indexOf('\n');
    const QByteArrayList numbers = note.left(lineEnd).split(' ');
    return {.subject = {numbers.value(0).toLongLong(), numbers.value(1).toInt()},
            .status = {State::Success, numbers.value(2).toInt(), numbers.value(3).toLongLong()},
            .log = Tr::tr("Its writes were committed, but Rowcall ended before it could keep the output."),
            .parameters = note.mid(lineEnd + 1),
            .codeId = numbers.value(4).toLongLong()};
}

bool hasEnded(StateStore &states, const Attempt &attempt)
{
    const Status known = states.statuses(attempt.subject.owner, attempt.subject.iteration - 1, 1).first();
    return known.attempts > attempt.status.attempts
           || (known.attempts == attempt.status.attempts && known.state != State::Running);
}

} // namespace

QByteArray receiptNoteOf(const Attempt &attempt)
{
    QByteArray note;
    for (const qint64 number : {attempt.subject.owner, qint64(attempt.subject.iteration),
                                qint64(attempt.status.attempts), attempt.status.start, attempt.codeId})
        note += QByteArray::number(number) + ' ';
    return note + '\n' + attempt.parameters;
}

QList<CommitJournal::Entry> recoverAttempts(StateStore &states, const QString &journalPath,
                                            const QByteArrayList &notes)
{
    std::map<std::tuple<qint64, int, int>, CommitJournal::Entry> lost;
    const auto keyOf = [](const Attempt &attempt) {
        return std::tuple(attempt.subject.owner, attempt.subject.iteration, attempt.status.attempts);
    };
    // Rowcall 0.1 wrote receipts and no journal.
    for (const QByteArray &note : notes) {
        if (const Attempt committed = attemptOfNote(note); !hasEnded(states, committed))
            lost[keyOf(committed)] = {committed, {.log = committed.log}, true};
    }
    CommitJournal::read(journalPath, [&](CommitJournal::Entry entry) {
        const auto known = lost.find(keyOf(entry.attempt));
        const bool hasReceipt = known != lost.end() && known->second.needsReceipt;
        if (hasReceipt ? !entry.needsReceipt : entry.needsReceipt || hasEnded(states, entry.attempt))
            return;
        if (entry.attempt.status.state == State::Success)
            entry.output.log += (entry.output.log.isEmpty() ? "" : "\n")
                                + Tr::tr("Its writes were committed just before Rowcall ended.");
        lost[keyOf(entry.attempt)] = std::move(entry);
    });
    QList<CommitJournal::Entry> entries;
    for (auto &[key, entry] : lost)
        entries << std::move(entry);
    return entries;
}

} // namespace rowcall
