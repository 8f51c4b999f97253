#include "model/history/done_row_store.h"

#include "model/history/stored_texts.h"

namespace rowcall {

qint64 DoneRowStore::saveLoop(const RememberedLoop &loop)
{
    const QString saving = R"(
        INSERT INTO loops VALUES (NULL, ?1, ?2, ?3, ?4, ?5, NULL)
        ON CONFLICT DO UPDATE SET task_key = ?3, row_key = ?4, code_id = ?5 RETURNING id)";
    return m_database
        .scalar(saving, {loop.job, loop.name, loop.taskKey, textsToCell(loop.rowKey), loop.codeId})
        .toLongLong();
}

void DoneRowStore::renameLoop(qint64 id, const RememberedLoop &to)
{
    m_database.run("UPDATE OR IGNORE loops SET job = ?, name = ? WHERE id = ?", {to.job, to.name, id});
}

void DoneRowStore::saveShapes(qint64 loopId, const QStringList &shapes)
{
    m_database.run("UPDATE loops SET shapes = ? WHERE id = ?", {textsToCell(shapes), loopId});
}

QStringList DoneRowStore::shapesOf(qint64 taskId)
{
    const QString query = "SELECT shapes FROM tasks JOIN runs ON runs.id = run_id JOIN loops ON loops.job = "
                          "runs.job AND key IN (name, task_key) WHERE tasks.id = ?";
    return textsFromCell(m_database.scalar(query, {taskId}).toString());
}

void DoneRowStore::renameJob(const QString &from, const QString &to)
{
    // A job that had the name before has been deleted, and its rows are not this one's.
    m_database.run("DELETE FROM done_rows WHERE loop IN (SELECT id FROM loops WHERE job = ?)", {to});
    m_database.run("DELETE FROM loops WHERE job = ?", {to});
    m_database.run("UPDATE loops SET job = ? WHERE job = ?", {to, from});
}

void DoneRowStore::note(qint64 loopId, qint64 taskId, int pass, const std::vector<RowDigest> &removed,
                        const std::vector<DoneRow> &saved)
{
    if (!m_database
             .scalar("UPDATE tasks SET noted_pass = ?1 WHERE id = ?2 AND noted_pass < ?1 RETURNING 1",
                     {pass, taskId})
             .isValid())
        return;
    for (const auto &[high, low] : removed)
        m_database.run(
            QStringLiteral("DELETE FROM done_rows WHERE loop = ? AND digest_high = ? AND digest_low = ?"),
            {loopId, high, low});
    const DoneRow::Unfinished done{.status = {State::Success}};
    for (const DoneRow &row : saved) {
        const auto &[subject, status, steps] = row.unfinished ? *row.unfinished : done;
        m_database.run(QStringLiteral("REPLACE INTO done_rows VALUES (?, ?,  ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
                       {loopId, row.digest.first, row.digest.second, row.keyDigest, row.runId, row.codeId,
                        subject.owner, subject.iteration, int(status.state), int(status.standingSteps),
                        textsToCell(steps), row.parametersDigest});
    }
}

void DoneRowStore::keepStatus(const Subject &iteration, const Status &status)
{
    m_database.run(
        "UPDATE done_rows SET state = ?, standing = ? WHERE owner = ? AND iteration = ? AND state <> 2",
        {int(status.state), int(status.standingSteps), iteration.owner, iteration.iteration});
}

QList<RememberedLoop> DoneRowStore::loops()
{
    QList<RememberedLoop> loops;
    m_database.run(
        "SELECT job, name, task_key, row_key, code_id, id FROM loops", {}, [&loops](const SqliteRow &row) {
            loops.append({row.value(0).toString(), row.value(1).toString(), row.value(2).toString(),
                          textsFromCell(row.value(3).toString()), row.integer(4), row.integer(5)});
        });
    return loops;
}

QList<UnnotedLoop> DoneRowStore::unnoted(const RememberedLoop &loop)
{
    const QString ended = R"(
        SELECT runs.id, tasks.id, noted_pass, max(pass) FROM runs JOIN tasks ON run_id = runs.id
        JOIN attempts ON owner = tasks.id AND iteration = 0
        WHERE job = ? AND key IN (?, ?) AND is_loop AND noted_pass < runs.attempts
        GROUP BY tasks.id HAVING noted_pass < max(pass) AND sum(attempts.state = ?) = 0 ORDER BY tasks.id)";
    QList<UnnotedLoop> loops;
    m_database.run(
        ended, {loop.job, loop.name, loop.taskKey, int(State::Running)}, [&loops](const SqliteRow &row) {
            loops.append({row.integer(0), row.integer(1), int(row.integer(2)), int(row.integer(3))});
        });
    return loops;
}

std::vector<DoneRow> DoneRowStore::rows(qint64 loopId)
{
    std::vector<DoneRow> rows;
    m_database.run(
        "SELECT * FROM done_rows WHERE loop = ? ORDER BY digest_high, digest_low", {loopId},
        [&rows](const SqliteRow &row) {
            rows.push_back({{row.integer(1), row.integer(2)},
                            row.integer(3),
                            row.integer(4),
                            row.integer(5),
                            row.integer(11)});
            if (const auto state = State(row.integer(8)); state != State::Success) {
                rows.back().unfinished = std::make_shared<DoneRow::Unfinished>(DoneRow::Unfinished{
                    {row.integer(6), int(row.integer(7))},
                    {.state = state, .step = qint16(row.integer(9)), .standingSteps = qint16(row.integer(9))},
                    textsFromCell(row.value(10).toString())});
            }
        });
    return rows;
}

QList<int> DoneRowStore::unfinishedIn(qint64 inputsId)
{
    QList<int> numbers;
    m_database.run("SELECT iteration FROM done_rows WHERE owner = ? AND state <> 2", {inputsId},
                   [&numbers](const SqliteRow &row) { numbers << int(row.integer(0)); });
    return numbers;
}

} // namespace rowcall
