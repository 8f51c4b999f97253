#pragma once

#include "model/history/records.h"
#include "model/history/sqlite_database.h"

namespace rowcall {

/// A loop that runs only new or changed rows.
struct RememberedLoop
{
    QString job;
    QString name; ///< See Task::lastingKey().
    QString taskKey;
    QStringList rowKey;
    qint64 codeId = 0; ///< Of all its steps.
    qint64 id = 0;
};

/// Stands for a row's values and its run's parameters.
using RowDigest = std::pair<qint64, qint64>;

/// The last attempt at a row. It outlives its run.
struct DoneRow
{
    RowDigest digest;
    qint64 keyDigest = 0;
    qint64 runId = 0;
    qint64 codeId = 0; ///< Of all the loop's steps; 0 if it is not known.
    qint64 parametersDigest = 0;

    /// What is left of an attempt that had not succeeded when it was noted.
    struct Unfinished
    {
        Subject subject; ///< While its run exists, that attempt knows better.
        Status status;
        QStringList steps;
    };
    std::shared_ptr<const Unfinished> unfinished;
};

/// One pass over a loop whose attempts may not be among the done rows yet.
struct UnnotedLoop
{
    qint64 runId = 0;
    qint64 taskId = 0;
    int notedPass = 0;
    int lastPass = 0;
};

/// The history's tables of what loops have done.
class DoneRowStore
{
public:
    explicit DoneRowStore(SqliteDatabase &database)
        : m_database(database)
    {
    }

    /// Gives its id.
    qint64 saveLoop(const RememberedLoop &loop);
    void renameLoop(qint64 id, const RememberedLoop &to);
    /// The numbers of the shapes of its steps' outputs in the result store; 0 for a step that has none.
    void saveShapes(qint64 loopId, const QStringList &shapes);
    void renameJob(const QString &from, const QString &to);
    /// Does nothing if that pass has been noted meanwhile.
    void note(qint64 loopId, qint64 taskId, int pass, const std::vector<RowDigest> &removed,
              const std::vector<DoneRow> &saved);
    /// Takes over the state of an attempt that is about to be deleted.
    void keepStatus(const Subject &iteration, const Status &status);

    QList<RememberedLoop> loops();
    QStringList shapesOf(qint64 taskId);
    /// Those that have ended, oldest first.
    QList<UnnotedLoop> unnoted(const RememberedLoop &loop);
    /// In the order of their digests.
    std::vector<DoneRow> rows(qint64 loopId);
    /// The numbers of those iterations on which a row that is not done depends.
    QList<int> unfinishedIn(qint64 inputsId);

private:
    SqliteDatabase &m_database;
};

} // namespace rowcall
