#pragma once

#include "model/history/iteration_reader.h"
#include "model/starters/new_workspace.h"
#include "model/workspace/workspace.h"

#include <QTemporaryDir>

namespace rowcall::test {

/// A real workspace in a temporary folder.
class Sandbox
{
public:
    explicit Sandbox(WorkspaceContent content = WorkspaceContent::Empty);
    ~Sandbox();
    Q_DISABLE_COPY_MOVE(Sandbox)

    QString folder() const { return m_folder.path(); }
    /// Opens the workspace if it is closed.
    Workspace &workspace();
    void close() { m_workspace.reset(); }

    void write(const QString &path, const QString &text) const;
    QString read(const QString &path) const;
    /// The rows of the last result, as by rowsText().
    QString sql(const QString &text, const QString &warehouse = localWarehouseId,
                const Bindings &bindings = {});
    void add(const ServerSettings &server) { workspace().servers().save(server, false); }

    /// A task that runs `sql`, which is saved under the task's key.
    Task sqlTask(const QString &key, const QString &sql, const QStringList &dependsOn = {}) const;
    /// The job lookup → loop → body, in which each marker of `bodySql` gets the input column of its name.
    Job loopJob(const QString &lookupSql, const QString &bodySql, int concurrency = 1) const;
    /// The same with a notebook, which has the input column x in its variable x. `python` starts on line 2.
    Job notebookLoopJob(const QString &lookupSql, const QString &python, int concurrency = 1) const;
    /// The same with several steps, each a key and its SQL.
    Job stepsJob(const QString &lookupSql, const QList<std::pair<QString, QString>> &steps,
                 int concurrency = 1) const;
    void save(const Job &job, const QString &key = "job") const;

    RunRecord run(const Job &job, const NamedValues &overrides = {});
    RunRecord repair(qint64 runId, const QList<RepairChoice> &choices = {});
    RunRecord waitFor(StartedRun run);

    QList<IterationRecord> iterations(const RunRecord &run, const QString &loop = "loop");
    /// One word for each iteration, joined by spaces.
    QString states(const RunRecord &run);
    /// "success,failed undone,failed": the state of each step of each iteration.
    QString stepStates(const RunRecord &run);
    QString attempts(const RunRecord &run);
    /// The rows of each iteration, joined by " | ".
    QString outputs(const RunRecord &run);
    QString output(const RunRecord &run, const QString &task);

private:
    QTemporaryDir m_folder;
    std::optional<Workspace> m_workspace;
};

/// `job` with its loop's body, or another task, on that warehouse.
Job on(const QString &warehouse, Job job, const QString &task = "body");
/// The files below a folder that hold `bytes`.
QStringList filesHolding(const QString &folder, const QByteArray &bytes);

/// "a,1;b,NULL".
QString rowsText(const RowSet &rows);
/// "lookup=success loop=failed".
QString taskStates(const RunRecord &run);

/// Python that starts a child in a session of its own, prints the ids of that, itself and its worker, and
/// hangs.
constexpr auto spawnAndHang =
    "import os, subprocess\n"
    "print(subprocess.Popen(['sleep', '600'], start_new_session=True).pid, os.getpid(), os.getppid())\n"
    "while True: pass";
QStringList stillAlive(QStringList processIds);

/// A query that only ends when it is interrupted, if `condition` holds, and otherwise at once.
QString endlessIf(const QString &condition);
/// The same if `query` has rows.
QString endlessIfAny(const QString &query);

} // namespace rowcall::test
