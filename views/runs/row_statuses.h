#pragma once

#include "model/history/iteration_finder.h"
#include "views/grid/status_source.h"
#include "views/runs/loop_progress.h"

namespace rowcall {

/// How each row of a control table did in the job's current or last run. Rows are matched by the loop's key
/// as it is now, or without one by their values.
class RowStatuses final : public StatusSource
{
    Q_OBJECT

public:
    RowStatuses(Project &project, QString jobKey, QString lookup, QObject *parent);

    std::optional<Status> statusOf(const QStringList &columns, const TextRow &row) override;
    QString absenceText() const override;

private:
    void showRun(const RunRecord &run);
    void readLastRun();
    void followKey();
    void buildIndex();

    Project &m_project;
    QString m_jobKey;
    QString m_lookup;
    qint64 m_runId = 0;
    QString m_definition;
    QString m_loopKey;
    LoopProgress m_progress;
    QStringList m_key;
    QStringList m_columns;
    RunRecord m_announced;
    QTimer m_delay; ///< Thousands of child runs a second are not all shown.
    std::optional<IterationFinder> m_finder;
    Request m_runRequest;
    Request m_indexRequest;
};

} // namespace rowcall
