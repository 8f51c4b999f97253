#include "model/history/history.h"

#include "model/data/error.h"
#include "model/history/attempt_with_tables.h"
#include "model/history/run_deletion.h"

#include <QSet>
#include <QTimer>

#include <future>

namespace rowcall {
namespace {

constexpr auto groupInterval = std::chrono::milliseconds(50);
// Past these, workers wait for the disk, so that memory stays bounded.
constexpr size_t maxGroupAttempts = 50'000;
constexpr qsizetype maxGroupBytes = 64'000'000;

QString recordingFailure(const Error &cause)
{
    return Tr::tr("The run could not be recorded. %1").arg(cause.message());
}

} // namespace

/// The records that will be written together.
struct History::Group
{
    QSet<qint64> runIds;
    QList<Code> code;
    QHash<qint64, State> taskStates;
    std::vector<AttemptWithTables> attempts;
    /// Where an attempt's start waits, to be replaced if its end comes in time.
    QHash<std::pair<qint64, int>, size_t> started;
    QHash<qint64, Tally> tallyChanges;
    qsizetype bytes = 0;
};

History::History(const QString &folder, ReceiptSource receipts)
    : m_folder(folder)
    , m_receipts(std::move(receipts))
    , m_results(folder + "/results.duckdb")
    , m_group(std::make_unique<Group>())
{
    m_thread.setObjectName("history");
    m_context.moveToThread(&m_thread);
    m_thread.start();
}

template <typename Work>
auto History::onOwnThread(Work work)
{
    std::packaged_task<decltype(work())()> task(std::move(work));
    QMetaObject::invokeMethod(&m_context, [&task] { task(); }, Qt::BlockingQueuedConnection);
    return task.get_future().get();
}

History::~History()
{
    const auto close = [this] {
        writeGroup();
        m_states.reset();
        m_thread.quit();
    };
    QMetaObject::invokeMethod(&m_context, close);
    m_thread.wait();
}

StateStore &History::states()
{
    if (!m_states) {
        m_states.emplace(m_folder + "/history.sqlite");
        auto tryAgainLater = qScopeGuard([this] { m_states.reset(); });
        for (const qint64 runId : m_states->activeRunIds())
            interrupt(runId);
        tryAgainLater.dismiss();
    }
    return *m_states;
}

void History::interrupt(qint64 runId)
{
    RunSummary summary = states().run(runId).value().summary;
    if (!isActive(summary.status.state))
        return;
    summary.status.state = State::Interrupted;
    closeBrokenRun(summary);
}

void History::closeBrokenRun(const RunSummary &ending)
{
    const QString journal = journalPathOf(ending);
    std::vector<AttemptWithTables> recovered;
    qint64 nextRowsId = states().reserveIds();
    for (const CommitJournal::Entry &entry :
         recoverAttempts(states(), journal, m_receipts(ending.uniqueKey())))
        recovered.emplace_back(entry.attempt, entry.output, nextRowsId);
    AttemptWithTables::storeTables(recovered, m_results);
    states().inTransaction([&] {
        for (const AttemptWithTables &record : recovered) {
            const Attempt &attempt = record.attempt();
            states().saveAttempt(attempt);
            if (attempt.subject.iteration == 0)
                states().saveTaskState(attempt.subject.owner, attempt.status.state);
        }
        states().closeUnfinished(ending.id);
        states().saveSummary(ending);
    });
    QFile::remove(journal);
}

void History::recover(qint64 runId)
{
    onOwnThread([&] { interrupt(runId); });
}

void History::prepareForRun()
{
    QMetaObject::invokeMethod(&m_context, [this] {
        try {
            states();
            m_results.open();
        } catch (const Error &) { // NOLINT(bugprone-empty-catch)
                                  // The run that needs the stores will report it.
        }
    });
}

void History::saveRun(RunRecord &run, const std::function<void(RunRecord &)> &complete,
                      const QList<OutdatedIterations> &outdated)
{
    onOwnThread([&] {
        qint64 firstId = 0;
        QList<IterationChange> changes;
        states().inTransaction([&] {
            states().assignIds(run);
            complete(run);
            states().saveRun(run);
            for (const OutdatedIterations &iterations : outdated)
                changes += states().markOutdated(iterations);
            // New ids for each run: rows written just before a crash may have ids that no state points to.
            firstId = states().reserveIds();
        });
        {
            const std::lock_guard lock(m_mutex);
            m_nextRowsId = firstId;
            m_failureByRun.remove(run.summary.id);
        }
        announce(run.summary.id, changes);
    });
}

void History::saveSummary(const RunSummary &summary)
{
    onOwnThread([&] {
        writeGroup();
        const bool ends = !isActive(summary.status.state);
        try {
            if (ends && hasWritingFailed(summary.id)) {
                closeBrokenRun(summary);
            } else {
                states().inTransaction([&] {
                    states().saveSummary(summary);
                    if (ends)
                        states().closeUnfinished(summary.id);
                });
                if (ends)
                    QFile::remove(journalPathOf(summary));
            }
        } catch (const Error &error) {
            // The run's end has to be seen although it cannot be kept.
            RunRecord run = states().run(summary.id).value();
            run.summary.status.state = State::Failed;
            run.summary.error = recordingFailure(error);
            emit runChanged(run);
            throw Error(run.summary.error);
        }
        emit runChanged(states().run(summary.id).value());
    });
}

void History::settle(qint64 runId, const QList<Attempt> &attempts)
{
    onOwnThread([&] {
        if (attempts.isEmpty() || isActive(states().run(runId).value().summary.status.state))
            return;
        QList<IterationChange> changes;
        states().inTransaction([&] {
            QSet<qint64> loops;
            for (const Attempt &attempt : attempts) {
                states().saveAttempt(attempt);
                if (attempt.subject.iteration > 0) {
                    loops.insert(attempt.subject.owner);
                    changes.append({attempt.subject, attempt.status});
                } else if (attempt.status.state != State::Success) {
                    // A task succeeds only in a repair, which also judges the tasks below it again.
                    states().saveTaskState(attempt.subject.owner, attempt.status.state);
                }
            }
            for (const qint64 inputsId : std::as_const(loops))
                states().countAgain(inputsId);
        });
        announce(runId, changes);
    });
}

void History::announce(qint64 runId, const QList<IterationChange> &changes)
{
    emit runChanged(states().run(runId).value());
    // In portions, so that the window is not held up.
    for (qsizetype first = 0; first < changes.size(); first += qsizetype(maxGroupAttempts))
        emit iterationsChanged(changes.mid(first, qsizetype(maxGroupAttempts)));
}

QString History::journalPathOf(const RunSummary &run) const
{
    return m_folder + "/journal_" + run.uniqueKey();
}

void History::renameJob(const QString &from, const QString &to)
{
    onOwnThread([&] { states().renameJob(from, to); });
}

void History::fixInput(const Subject &iteration, const RowSet &row)
{
    onOwnThread([&] {
        InputFix fix{iteration.iteration,
                     states().statuses(iteration.owner, iteration.iteration - 1, 1).first().attempts + 1,
                     {states().reserveIds()}};
        m_results.write({{&fix.row, row}});
        states().saveFix(iteration.owner, fix);
    });
}

QList<RunSummary> History::deleteRuns(const QList<qint64> &ids)
{
    return onOwnThread([&] {
        QList<RunSummary> runs = removeRuns(states(), ids);
        QList<qint64> allIds;
        for (const RunSummary &run : std::as_const(runs)) {
            allIds << run.id;
            QFile::remove(journalPathOf(run));
        }
        emit runsDeleted(allIds);
        try {
            m_results.keepOnly(rowIdsInUse(states()));
            states().database().run("VACUUM");
            states().database().run("PRAGMA wal_checkpoint(TRUNCATE)");
        } catch (const Error &error) {
            throw Error(
                tr("The runs are deleted, but their space could not be given back. %1").arg(error.message()));
        }
        return runs;
    });
}

bool History::hasWritingFailed(qint64 runId)
{
    const std::lock_guard lock(m_mutex);
    return m_failureByRun.contains(runId);
}

void History::throwIfWritingFailed(qint64 runId) const
{
    if (m_failureByRun.contains(runId))
        throw Error(m_failureByRun[runId]);
}

std::unique_lock<std::mutex> History::lockForRecording(qint64 runId)
{
    std::unique_lock lock(m_mutex);
    m_groupTaken.wait(lock, [this] {
        return m_group->attempts.size() < maxGroupAttempts && m_group->bytes < maxGroupBytes;
    });
    throwIfWritingFailed(runId);
    if (m_group->runIds.isEmpty()) {
        QMetaObject::invokeMethod(
            &m_context, [this] { QTimer::singleShot(groupInterval, &m_context, [this] { writeGroup(); }); });
    }
    m_group->runIds.insert(runId);
    return lock;
}

void History::recordCode(qint64 runId, const Code &code)
{
    const std::unique_lock lock = lockForRecording(runId);
    m_group->code << code;
}

void History::recordTaskState(qint64 runId, qint64 taskId, State state)
{
    const std::unique_lock lock = lockForRecording(runId);
    m_group->taskStates[taskId] = state;
}

qint64 History::recordAttempt(qint64 runId, Attempt attempt, State before, const TaskOutput &output)
{
    const std::unique_lock lock = lockForRecording(runId);
    Group &group = *m_group;
    const auto [owner, iteration] = attempt.subject;
    const State state = attempt.status.state;
    if (iteration > 0) {
        Tally &change = group.tallyChanges[owner];
        --change[before];
        ++change[state];
    } else {
        group.taskStates[owner] = state;
    }
    AttemptWithTables record(std::move(attempt), output, m_nextRowsId);
    const qint64 outputId = record.attempt().output.id;
    group.bytes += record.byteSize();

    const auto started = group.started.constFind({owner, iteration});
    if (started != group.started.constEnd()) {
        group.attempts[*started] = std::move(record);
        if (state != State::Running)
            group.started.erase(started);
    } else {
        if (state == State::Running)
            group.started.insert({owner, iteration}, group.attempts.size());
        group.attempts.push_back(std::move(record));
    }
    return outputId;
}

void History::flush(qint64 runId)
{
    onOwnThread([this] { writeGroup(); });
    const std::lock_guard lock(m_mutex);
    throwIfWritingFailed(runId);
}

void History::writeGroup()
{
    std::unique_lock lock(m_mutex);
    const std::unique_ptr<Group> group = std::exchange(m_group, std::make_unique<Group>());
    // After a gap in a run's records, its tasks stay open, so that its end recovers what was lost.
    const auto brokenRun =
        std::ranges::find_if(group->runIds, [this](qint64 id) { return m_failureByRun.contains(id); });
    const QString earlierFailure =
        brokenRun == group->runIds.end() ? QString() : m_failureByRun.value(*brokenRun);
    if (!earlierFailure.isEmpty()) {
        for (const qint64 runId : std::as_const(group->runIds))
            m_failureByRun[runId] = earlierFailure;
        group->runIds.clear();
    }
    lock.unlock();
    m_groupTaken.notify_all();
    try {
        if (!group->runIds.isEmpty())
            write(*group);
    } catch (const Error &error) {
        lock.lock();
        for (const qint64 runId : std::as_const(group->runIds))
            m_failureByRun[runId] = recordingFailure(error);
    }
}

void History::write(Group &group)
{
    AttemptWithTables::storeTables(group.attempts, m_results);
    QList<IterationChange> changes;
    states().inTransaction([&] {
        for (const Code &code : std::as_const(group.code))
            states().saveCode(code);
        for (const AttemptWithTables &record : group.attempts) {
            const Attempt &attempt = record.attempt();
            states().saveAttempt(attempt);
            if (attempt.subject.iteration > 0)
                changes.append({attempt.subject, attempt.status});
        }
        for (const auto [taskId, state] : group.taskStates.asKeyValueRange())
            states().saveTaskState(taskId, state);
        for (const auto [inputsId, change] : group.tallyChanges.asKeyValueRange())
            states().addToTally(inputsId, change);
    });
    for (const qint64 runId : std::as_const(group.runIds))
        emit runChanged(states().run(runId).value());
    if (!changes.isEmpty())
        emit iterationsChanged(changes);
}

QList<RunSummary> History::runs(const QString &job)
{
    return onOwnThread([&] { return states().runs(job); });
}

RunRecord History::run(qint64 id)
{
    std::optional<RunRecord> run = onOwnThread([&] { return states().run(id); });
    if (!run)
        throw Error(tr("There is no run %1.").arg(id));
    return std::move(*run);
}

QList<Attempt> History::attempts(const Subject &subject)
{
    return onOwnThread([&] { return states().attempts(subject); });
}

QList<Status> History::statuses(qint64 inputsId, qsizetype first, qsizetype count)
{
    return onOwnThread([&] { return states().statuses(inputsId, first, count); });
}

QList<Attempt> History::latestAttempts(qint64 inputsId, qsizetype first, qsizetype count)
{
    return onOwnThread([&] { return states().latestAttempts(inputsId, first, count); });
}

RowSet History::inputs(const StoredRows &stored, qsizetype first, qsizetype count)
{
    RowSet saved = m_results.read(stored, first, count);
    QHash<qsizetype, StoredRows> fixByRow;
    for (const InputFix &fix : fixes(stored.id)) {
        if (fix.iteration > first && fix.iteration <= first + count)
            fixByRow.insert(fix.iteration - 1 - first, fix.row);
    }
    if (fixByRow.isEmpty())
        return saved;
    RowSet fixed(saved.columns());
    for (qsizetype row = 0; row < saved.rowCount(); ++row)
        fixed.append(fixByRow.contains(row) ? m_results.read(fixByRow[row], 0, 1).row(0) : saved.row(row));
    return fixed;
}

QList<InputFix> History::fixes(qint64 inputsId)
{
    return onOwnThread([&] { return states().fixes(inputsId); });
}

void History::forEachFailure(qint64 inputsId, const std::function<void(const Attempt &)> &visit)
{
    onOwnThread([&] { states().forEachFailure(inputsId, visit); });
}

QList<Attempt> History::attemptsInDoubt(qint64 owner)
{
    return onOwnThread([&] { return states().attemptsInDoubt(owner); });
}

QList<qint64> History::codeIds(qint64 inputsId)
{
    return onOwnThread([&] { return states().codeIds(inputsId); });
}

Code History::code(qint64 id)
{
    return onOwnThread([&] { return states().code(id); });
}

} // namespace rowcall
