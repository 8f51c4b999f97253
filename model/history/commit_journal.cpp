#include "model/history/commit_journal.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/type_json.h"

#include <QDataStream>

namespace rowcall {
namespace {

// A later release may have to read the journal of a run that was killed.
constexpr auto journalStreamVersion = QDataStream::Qt_6_0;

QByteArray entryToBytes(const CommitJournal::Entry &entry)
{
    const auto &[attempt, output, needsReceipt] = entry;
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(journalStreamVersion);
    out << needsReceipt << attempt.subject.owner << attempt.subject.iteration << attempt.status.state
        << attempt.status.attempts << attempt.status.start << attempt.status.duration
        << attempt.status.batchSize << attempt.error << attempt.parameters << attempt.codeId
        << attempt.transaction << output.appendedTable << output.log << toJson(Value::record(output.values))
        << qint64(output.displays.size());
    for (const Display &display : output.displays)
        out << qint64(display.logPosition) << display.png
            << toJson(fieldsToJson(display.rows.columns()).toValue()) << display.rows.packed();
    return bytes;
}

/// Nothing at the end of the file, where a crash may have left half an entry.
std::optional<CommitJournal::Entry> readEntry(QDataStream &in)
{
    CommitJournal::Entry entry;
    auto &[attempt, output, needsReceipt] = entry;
    QByteArray values;
    qint64 displayCount = 0;
    in >> needsReceipt >> attempt.subject.owner >> attempt.subject.iteration >> attempt.status.state
        >> attempt.status.attempts >> attempt.status.start >> attempt.status.duration
        >> attempt.status.batchSize >> attempt.error >> attempt.parameters >> attempt.codeId
        >> attempt.transaction >> output.appendedTable >> output.log >> values >> displayCount;
    while (output.displays.size() < displayCount) {
        qint64 logPosition = 0;
        QByteArray png;
        QByteArray columns;
        QByteArray cells;
        if ((in >> logPosition >> png >> columns >> cells).status() != QDataStream::Ok)
            break;
        output.displays.append(
            {logPosition, RowSet::fromPacked(fieldsFromJson(JsonObject(parseJson(columns))), cells), png});
    }
    // A power cut can leave zeros in place of entries.
    if (in.status() != QDataStream::Ok || attempt.subject.owner == 0)
        return std::nullopt;
    output.values = JsonObject(parseJson(values)).members();
    return entry;
}

} // namespace

CommitJournal::CommitJournal(const QString &path)
    : m_file(path)
{
}

void CommitJournal::append(const Entry &entry)
{
    const QByteArray bytes = entryToBytes(entry);
    const std::lock_guard lock(m_mutex);
    // What followed half an entry could not be read, so a failure lasts.
    m_isBroken =
        m_isBroken || !(m_file.isOpen() || m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    // A short write gives no reason; the one after it does.
    for (qint64 done = 0; !m_isBroken && done < bytes.size();) {
        const qint64 written = m_file.write(bytes.constData() + done, bytes.size() - done);
        m_isBroken = written <= 0;
        done += written;
    }
    if (m_isBroken)
        throw Error(Tr::tr("The run could not be recorded. %1").arg(m_file.errorString()));
}

void CommitJournal::read(const QString &path, const std::function<void(const Entry &)> &visit)
{
    QFile file(path);
    if (!file.exists())
        return;
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.errorString()).within(path);
    QDataStream in(&file);
    in.setVersion(journalStreamVersion);
    while (const std::optional<Entry> entry = readEntry(in))
        visit(*entry);
}

} // namespace rowcall
