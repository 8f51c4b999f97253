#pragma once

#include "model/data/row_key.h"
#include "views/runs/loop_progress.h"

namespace rowcall {

/// How each row of a control table did in the job's current or last run. Rows are matched by their values.
class RowStatuses final : public QObject
{
    Q_OBJECT

public:
    RowStatuses(Project &project, QString jobKey, QString lookup, QObject *parent);

    /// Of equal rows, the one that most needs a look. Nothing if the run had no such row.
    std::optional<Status> statusOf(const QStringList &columns, const TextRow &row);
    /// What to say of a row that has no status.
    QString absenceText() const;

signals:
    void changed();

private:
    /// The iterations by the key of their inputs.
    struct Index
    {
        SharedColumns shared;
        QMultiHash<size_t, int> iterations;
    };

    void showRun(const RunRecord &run);
    void readLastRun();
    void buildIndex();

    Project &m_project;
    QString m_jobKey;
    QString m_lookup;
    qint64 m_runId = 0;
    QString m_definition;
    QString m_loopKey;
    LoopProgress m_progress;
    QStringList m_columns;
    std::optional<Index> m_index;
    Request m_runRequest;
    Request m_indexRequest;
};

} // namespace rowcall
