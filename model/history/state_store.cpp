#include "model/history/state_store.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/json_object.h"
#include "model/history/attempt_extras.h"

namespace rowcall {
namespace {

constexpr int historyFormat = 1;

static_assert(int(State::Failed) == 3 && int(State::TimedOut) == 4, "The index failed_attempts names them.");

// An attempt whose state is Queued has not been made. It puts the attempts before it out of date, and the
// next one takes its place.
constexpr auto schema = R"(
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, job TEXT NOT NULL, state INTEGER, attempts INTEGER, start INTEGER,
        duration INTEGER, error TEXT, parameters TEXT, definition_id INTEGER, parent_id INTEGER,
        selection_id INTEGER);
    CREATE INDEX runs_of_job ON runs (job);
    CREATE TABLE tasks (id INTEGER PRIMARY KEY AUTOINCREMENT, run_id INTEGER, key TEXT, is_loop INTEGER, state INTEGER);
    CREATE INDEX tasks_of_run ON tasks (run_id);
    CREATE TABLE attempts (
        owner INTEGER, iteration INTEGER, state INTEGER, number INTEGER, start INTEGER, duration INTEGER, error TEXT,
        log TEXT, parameters BLOB, code_id INTEGER, output_id INTEGER, output_shape INTEGER, output_count INTEGER,
        extras BLOB, batch_size INTEGER, PRIMARY KEY (owner, iteration, number)) WITHOUT ROWID;
    CREATE TABLE tallies (owner INTEGER, state INTEGER, count INTEGER, PRIMARY KEY (owner, state)) WITHOUT ROWID;
    CREATE INDEX failed_attempts ON attempts (owner, iteration, number) WHERE state IN (3, 4);
    CREATE TABLE fixes (
        owner INTEGER, iteration INTEGER, first_attempt INTEGER, row_id INTEGER, row_shape INTEGER,
        PRIMARY KEY (owner, iteration, first_attempt)) WITHOUT ROWID;
    CREATE TABLE code (id INTEGER PRIMARY KEY, path TEXT, text TEXT);
    CREATE TABLE id_blocks (last INTEGER);
    INSERT INTO id_blocks VALUES (0))";

/// Reads the four columns state, attempts, start and duration.
Status statusAt(const SqliteRow &row, int column)
{
    return {State(row.value(column).toInt()), row.value(column + 1).toInt(),
            row.value(column + 2).toLongLong(),
            row.value(column + 3).isNull() ? -1 : row.value(column + 3).toLongLong()};
}

StoredRows storedRowsAt(const SqliteRow &row, int column)
{
    return {row.value(column).toLongLong(), row.value(column + 1).toLongLong(),
            row.value(column + 2).toLongLong()};
}

Status attemptStatusAt(const SqliteRow &row, int column)
{
    const Status status = statusAt(row, column);
    return status.state == State::Queued ? Status{.attempts = status.attempts - 1} : status;
}

Attempt attemptFrom(const SqliteRow &row)
{
    Attempt attempt{.subject = {row.value(0).toLongLong(), row.value(1).toInt()},
                    .status = attemptStatusAt(row, 2),
                    .error = row.value(6).toString(),
                    .log = row.value(7).toString(),
                    .parameters = row.value(8).toByteArray(),
                    .codeId = row.value(9).toLongLong(),
                    .output = storedRowsAt(row, 10)};
    attempt.status.batchSize = row.value(14).toInt();
    readExtras(row.value(13).toByteArray(), attempt);
    return attempt;
}

RunSummary summaryFrom(const SqliteRow &row)
{
    return {.id = row.value(0).toLongLong(),
            .job = row.value(1).toString(),
            .status = statusAt(row, 2),
            .error = row.value(6).toString(),
            .isPartial = !row.value(10).isNull(),
            .parentId = row.value(9).toLongLong(),
            .parameters = JsonObject(parseJson(row.value(7).toString().toUtf8())).members()};
}

} // namespace

StateStore::StateStore(const QString &path)
    : m_database(path)
{
    const int format = m_database.scalar("PRAGMA user_version").toInt();
    if (format > historyFormat)
        throw Error(
            Tr::tr("The run history has format %1, from a newer Rowcall. It is left as it is.").arg(format));
    m_database.run("PRAGMA journal_mode = WAL");
    m_database.run("PRAGMA synchronous = NORMAL");
    if (format == 0) {
        inTransaction([&] {
            for (const QString &statement : QString(schema).split(';'))
                m_database.run(statement);
            m_database.run("PRAGMA user_version = " + QString::number(historyFormat));
        });
    }
}

QList<qint64> StateStore::activeRunIds()
{
    QList<qint64> ids;
    m_database.run("SELECT id FROM runs WHERE state IN (?, ?)", {int(State::Queued), int(State::Running)},
                   [&ids](const SqliteRow &row) { ids << row.value(0).toLongLong(); });
    return ids;
}

void StateStore::closeUnfinished(qint64 runId)
{
    const RunRecord record = run(runId).value();
    for (const TaskRecord &task : record.tasks) {
        if (!isActive(task.status.state))
            continue;
        saveTaskState(task.id, task.status.state == State::Running ? State::Interrupted : State::Skipped);
        m_database.run("UPDATE attempts SET state = ? WHERE owner IN (?, ?) AND state = ?",
                       {int(State::Interrupted), task.id, task.output.id, int(State::Running)});
        // Records may have been lost or recovered.
        countAgain(task.output.id);
    }
}

void StateStore::countAgain(qint64 inputsId)
{
    m_database.run("DELETE FROM tallies WHERE owner = ?", {inputsId});
    m_database.run(
        "INSERT INTO tallies SELECT owner, state, count(*) FROM (SELECT owner, state, "
        "max(number) FROM attempts WHERE owner = ? GROUP BY iteration) WHERE state <> ? GROUP BY state",
        {inputsId, int(State::Queued)});
}

QList<IterationChange> StateStore::markOutdated(const OutdatedIterations &iterations)
{
    QList<IterationChange> changes;
    // SQLite takes a bare column from the row that has the maximum.
    const QString marking = R"(
        REPLACE INTO attempts SELECT owner, iteration, ?1, max(number) + 1, 0, -1, '', '', x'', 0, 0, 0, 0, ?2, 0
        FROM attempts WHERE owner = ?3 AND iteration BETWEEN ?4 AND ?5 AND state <> ?1
        GROUP BY iteration HAVING start < ?6 RETURNING iteration, number - 1)";
    const auto mark = [&](int first, int last, qint64 childRunId) {
        m_database.run(marking,
                       {int(State::Queued), extrasToJson({.childRunId = childRunId}), iterations.inputsId,
                        first, last, iterations.startedBefore},
                       [&](const SqliteRow &row) {
                           changes.append({{iterations.inputsId, row.value(0).toInt()},
                                           {.attempts = row.value(1).toInt()}});
                       });
    };
    if (iterations.numbers.isEmpty())
        mark(1, std::numeric_limits<int>::max(), 0);
    for (const auto [number, childRunId] : iterations.numbers.asKeyValueRange())
        mark(number, number, childRunId);
    countAgain(iterations.inputsId);
    return changes;
}

qint64 StateStore::reserveIds()
{
    m_database.run("UPDATE id_blocks SET last = last + 1");
    return m_database.scalar("SELECT last FROM id_blocks").toLongLong() << 32;
}

void StateStore::assignIds(RunRecord &run)
{
    if (run.summary.id != 0)
        return;
    run.summary.id = m_database
                         .scalar("INSERT INTO runs (job, parent_id) VALUES (?, ?) RETURNING id",
                                 {run.summary.job, run.summary.parentId})
                         .toLongLong();
    for (TaskRecord &task : run.tasks) {
        task.id = m_database
                      .scalar("INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                              {run.summary.id, task.key, task.isLoop, int(task.status.state)})
                      .toLongLong();
    }
}

void StateStore::saveRun(const RunRecord &run)
{
    const Code definition{{}, run.definition};
    saveCode(definition);
    m_database.run(
        "UPDATE runs SET parameters = ?, definition_id = ? WHERE id = ?",
        {QString::fromUtf8(toJson(Value::record(run.summary.parameters))), definition.id(), run.summary.id});
    if (run.summary.isPartial) {
        const Code selection{{}, run.selection.toJson()};
        saveCode(selection);
        m_database.run("UPDATE runs SET selection_id = ? WHERE id = ?", {selection.id(), run.summary.id});
    }
    saveSummary(run.summary);
    for (const TaskRecord &task : run.tasks)
        saveTaskState(task.id, task.status.state);
}

void StateStore::saveSummary(const RunSummary &summary)
{
    const Status &status = summary.status;
    m_database.run(
        "UPDATE runs SET state = ?, attempts = ?, start = ?, duration = ?, error = ? WHERE id = ?",
        {int(status.state), status.attempts, status.start, status.duration, summary.error, summary.id});
}

void StateStore::saveTaskState(qint64 taskId, State state)
{
    m_database.run("UPDATE tasks SET state = ? WHERE id = ?", {int(state), taskId});
}

void StateStore::saveAttempt(const Attempt &attempt)
{
    const Status &status = attempt.status;
    m_database.run(
        QStringLiteral("REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
        {attempt.subject.owner, attempt.subject.iteration, int(status.state), status.attempts, status.start,
         status.duration, attempt.error, attempt.log, attempt.parameters, attempt.codeId, attempt.output.id,
         attempt.output.shape, attempt.output.count, extrasToJson(attempt), status.batchSize});
}

void StateStore::addToTally(qint64 inputsId, const Tally &change)
{
    for (int state = 0; state < stateCount; ++state) {
        if (change[State(state)] != 0 && State(state) != State::Queued) {
            m_database.run("INSERT INTO tallies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + "
                           "excluded.count",
                           {inputsId, state, change[State(state)]});
        }
    }
}

void StateStore::saveCode(const Code &code)
{
    m_database.run("INSERT OR IGNORE INTO code VALUES (?, ?, ?)", {code.id(), code.path, code.text});
}

void StateStore::renameJob(const QString &from, const QString &to)
{
    m_database.run("UPDATE runs SET job = ? WHERE job = ?", {to, from});
}

QList<RunSummary> StateStore::runs(const QString &job)
{
    QList<RunSummary> runs;
    const auto collect = [&runs](const SqliteRow &row) { runs << summaryFrom(row); };
    if (job.isEmpty())
        m_database.run("SELECT * FROM runs ORDER BY id DESC", {}, collect);
    else
        m_database.run("SELECT * FROM runs WHERE job = ? ORDER BY id DESC", {job}, collect);
    return runs;
}

std::optional<RunRecord> StateStore::run(qint64 id)
{
    std::optional<RunRecord> run;
    m_database.run("SELECT * FROM runs WHERE id = ?", {id}, [&](const SqliteRow &row) {
        run = RunRecord{.summary = summaryFrom(row), .definition = code(row.value(8).toLongLong()).text};
        if (run->summary.isPartial)
            run->selection = RowSelection::fromJson(code(row.value(10).toLongLong()).text);
    });
    if (!run)
        return run;

    const QString tasksWithLatestAttempt = R"(
        SELECT tasks.id, key, is_loop, tasks.state, number, start, duration, error, output_id, output_shape,
               output_count, attempts.state
        FROM tasks LEFT JOIN attempts ON owner = tasks.id AND iteration = 0
             AND number = (SELECT max(number) FROM attempts WHERE owner = tasks.id AND iteration = 0)
        WHERE run_id = ? ORDER BY tasks.id)";
    m_database.run(tasksWithLatestAttempt, {id}, [&run](const SqliteRow &row) {
        TaskRecord task{row.value(0).toLongLong(), row.value(1).toString(), row.value(2).toBool(),
                        statusAt(row, 3),          row.value(7).toString(), storedRowsAt(row, 8)};
        // After a repair has judged the task anew, its last attempt's times and error are not its own any
        // more.
        if (task.status.state != State(row.value(11).toInt())) {
            task.status = {task.status.state, task.status.attempts};
            task.error.clear();
        }
        run->tasks << task;
    });
    for (TaskRecord &task : run->tasks) {
        if (!task.isLoop)
            continue;
        m_database.run("SELECT state, count FROM tallies WHERE owner = ?", {task.output.id},
                       [&task](const SqliteRow &row) {
                           task.iterations[State(row.value(0).toInt())] = row.value(1).toLongLong();
                       });
        task.inputsTime = m_database
                              .scalar("SELECT min(start) FROM attempts WHERE owner = ? AND output_id = ?",
                                      {task.id, task.output.id})
                              .toLongLong();
        task.iterations[task.waitingState()] += task.output.count - task.iterations.total();
    }
    return run;
}

QList<Attempt> StateStore::attempts(const Subject &subject)
{
    QList<Attempt> attempts;
    m_database.run("SELECT * FROM attempts WHERE owner = ? AND iteration = ? AND state <> ? ORDER BY number",
                   {subject.owner, subject.iteration, int(State::Queued)},
                   [&attempts](const SqliteRow &row) { attempts << attemptFrom(row); });
    return attempts;
}

QList<Status> StateStore::statuses(qint64 inputsId, qsizetype first, qsizetype count)
{
    QList<Status> statuses(count);
    m_database.run("SELECT iteration, state, number, start, duration, batch_size FROM attempts "
                   "WHERE owner = ? AND iteration > ? AND iteration <= ? ORDER BY iteration, number",
                   {inputsId, first, first + count}, [&](const SqliteRow &row) {
                       Status &status = statuses[row.value(0).toInt() - 1 - first];
                       status = attemptStatusAt(row, 1);
                       status.batchSize = row.value(5).toInt();
                   });
    return statuses;
}

QList<Attempt> StateStore::latestAttempts(qint64 inputsId, qsizetype first, qsizetype count)
{
    QList<Attempt> attempts(count);
    m_database.run("SELECT * FROM attempts WHERE owner = ? AND iteration > ? AND iteration <= ? ORDER BY "
                   "iteration, number",
                   {inputsId, first, first + count}, [&](const SqliteRow &row) {
                       attempts[row.value(1).toInt() - 1 - first] = attemptFrom(row);
                   });
    return attempts;
}

Code StateStore::code(qint64 id)
{
    Code code;
    m_database.run("SELECT path, text FROM code WHERE id = ?", {id}, [&code](const SqliteRow &row) {
        code = {row.value(0).toString(), row.value(1).toString()};
    });
    return code;
}

void StateStore::saveFix(qint64 inputsId, const InputFix &fix)
{
    m_database.run("REPLACE INTO fixes VALUES (?, ?, ?, ?, ?)",
                   {inputsId, fix.iteration, fix.firstAttempt, fix.row.id, fix.row.shape});
}

QList<InputFix> StateStore::fixes(qint64 inputsId)
{
    QList<InputFix> fixes;
    m_database.run(
        "SELECT iteration, first_attempt, row_id, row_shape, 1 FROM fixes WHERE owner = ? ORDER BY 1, 2",
        {inputsId}, [&fixes](const SqliteRow &row) {
            fixes.append({row.value(0).toInt(), row.value(1).toInt(), storedRowsAt(row, 2)});
        });
    return fixes;
}

void StateStore::forEachFailure(qint64 inputsId, const std::function<void(const Attempt &)> &visit)
{
    const QString failures = R"(
        SELECT iteration, error, parameters FROM attempts AS failed INDEXED BY failed_attempts
        WHERE owner = ? AND state IN (3, 4) AND NOT EXISTS (
            SELECT 1 FROM attempts WHERE owner = failed.owner AND iteration = failed.iteration AND number > failed.number)
        ORDER BY iteration)";
    m_database.run(failures, {inputsId}, [&](const SqliteRow &row) {
        visit({.subject = {inputsId, row.value(0).toInt()},
               .error = row.value(1).toString(),
               .parameters = row.value(2).toByteArray()});
    });
}

QList<Attempt> StateStore::attemptsInDoubt(qint64 owner)
{
    const QString unsuccessful = R"(
        SELECT * FROM attempts AS latest WHERE owner = ?1 AND state <> ?2 AND (state = ?3 OR length(extras) > 0) AND NOT EXISTS (
            SELECT 1 FROM attempts WHERE owner = ?1 AND iteration = latest.iteration AND number > latest.number))";
    QList<Attempt> attempts;
    m_database.run(unsuccessful, {owner, int(State::Success), int(State::Unconfirmed)},
                   [&attempts](const SqliteRow &row) {
                       const Attempt attempt = attemptFrom(row);
                       if (attempt.status.state == State::Unconfirmed || !attempt.transaction.isEmpty()
                           || !attempt.appendedTable.isEmpty())
                           attempts << attempt;
                   });
    return attempts;
}

QList<qint64> StateStore::codeIds(qint64 inputsId)
{
    QList<qint64> ids;
    // SQLite takes a bare column from the row that has the maximum.
    m_database.run("SELECT DISTINCT code_id FROM (SELECT code_id, max(number) FROM attempts WHERE owner = ? "
                   "GROUP BY iteration) WHERE code_id <> 0 ORDER BY 1",
                   {inputsId}, [&ids](const SqliteRow &row) { ids << row.value(0).toLongLong(); });
    return ids;
}

} // namespace rowcall
