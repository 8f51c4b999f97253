#include "model/history/recovery.h"

#include "model/data/error.h"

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

} // namespace

QByteArray receiptNoteOf(const Attempt &attempt)
{
    QByteArray note;
    for (const qint64 number : {attempt.subject.owner, qint64(attempt.subject.iteration),
                                qint64(attempt.status.attempts), attempt.status.start, attempt.codeId})
        note += QByteArray::number(number) + ' ';
    return note + '\n' + attempt.parameters;
}

void applyReceipts(StateStore &states, const QByteArrayList &notes)
{
    for (const QByteArray &note : notes) {
        const Attempt committed = attemptOfNote(note);
        const auto [owner, iteration] = committed.subject;
        const Status known = states.statuses(owner, iteration - 1, 1).first();
        if (known.attempts > committed.status.attempts
            || (known.attempts == committed.status.attempts && known.state != State::Running))
            continue;
        states.saveAttempt(committed);
        if (iteration == 0)
            states.saveTaskState(owner, State::Success);
    }
}

} // namespace rowcall
