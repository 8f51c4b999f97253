#include "model/history/commit_journal.h"

#include "model/data/error.h"
#include "model/data/error_details.h"
#include "model/data/json.h"
#include "model/data/type_json.h"

#include <QDataStream>

namespace rowcall {
namespace {

// A later release may have to read the journal of a run that was killed.
constexpr auto journalStreamVersion = QDataStream::Qt_6_0;

void writeReport(QDataStream &out, const AttemptReport &report)
{
    const auto &[attempt, output] = report;
    const Status &status = attempt.status;
    out << attempt.subject.owner << attempt.subject.iteration << status.state << status.attempts
        << status.start << status.duration << status.batchSize << status.step << status.standingSteps
        << attempt.pass << attempt.error << errorDetailsToJson(attempt.errorDetails) << attempt.parameters
        << attempt.codeId << attempt.transaction << output.appendedTable << output.log
        << (output.values.empty() ? QByteArray() : toJson(Value::record(output.values)))
        << qint64(output.displays.size());
    for (const Display &display : output.displays)
        out << qint64(display.logPosition) << display.png
            << toJson(fieldsToJson(display.rows.columns()).toValue()) << display.rows.packed();
}

QByteArray entryToBytes(const CommitJournal::Entry &entry)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(journalStreamVersion);
    out << entry.needsReceipt << entry.committingStep << qint32(entry.steps.size());
    writeReport(out, entry.report);
    for (const AttemptReport &step : entry.steps)
        writeReport(out, step);
    return bytes;
}

/// False at the end of the file, where a crash may have left half an entry, and a power cut zeros.
bool readReport(QDataStream &in, AttemptReport &report)
{
    auto &[attempt, output] = report;
    Status &status = attempt.status;
    QByteArray details;
    QByteArray values;
    qint64 displayCount = 0;
    in >> attempt.subject.owner >> attempt.subject.iteration >> status.state >> status.attempts
        >> status.start >> status.duration >> status.batchSize >> status.step >> status.standingSteps
        >> attempt.pass >> attempt.error >> details >> attempt.parameters >> attempt.codeId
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
    if (in.status() != QDataStream::Ok || attempt.subject.owner == 0)
        return false;
    attempt.errorDetails = errorDetailsFromJson(details);
    if (!values.isEmpty())
        output.values = JsonObject(parseJson(values)).members();
    return true;
}

std::optional<CommitJournal::Entry> readEntry(QDataStream &in)
{
    CommitJournal::Entry entry;
    qint32 stepCount = 0;
    in >> entry.needsReceipt >> entry.committingStep >> stepCount;
    bool isWhole = readReport(in, entry.report);
    while (isWhole && entry.steps.size() < stepCount)
        isWhole = readReport(in, entry.steps.emplace_back());
    return isWhole ? std::optional(entry) : std::nullopt;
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
