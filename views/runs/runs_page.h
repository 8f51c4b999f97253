#pragma once

#include "views/canvas/canvas_view.h"
#include "views/runs/attempt_pane.h"
#include "views/runs/loop_tabs.h"
#include "views/runs/run_bar.h"
#include "views/support/notices.h"

namespace rowcall {

/// The Runs tab of a job: one run's graph, iterations and attempts, live while it goes on.
class RunsPage final : public QStackedWidget
{
    Q_OBJECT

public:
    RunsPage(Project &project, QString jobKey, Commands &commands, QAction *runNow);

    void showRun(qint64 runId);
    /// The run to cancel: the one that is shown if it is active, else the job's oldest active one; 0 if none.
    qint64 activeRunId() const;

signals:
    void activityChanged();
    void repairRequested(qint64 runId, const QList<rowcall::RepairChoice> &choices);

private:
    void loadRuns();
    void updateRun(const RunRecord &run);
    void present(const RunRecord &run);
    QString taskToShowFirst() const;
    const TaskRecord *selectedTask() const;
    void showSelection();
    void showAttempt();
    void rerunSelection();
    /// With no numbers, the whole run.
    void previewRepair(const QList<int> &numbers, RepairChoice::Action action);
    void markWritten();
    void fixInput();
    void removeRuns(const QList<qint64> &ids);

    Project &m_project;
    QString m_jobKey;
    QAction *m_repair;
    QAction *m_rerun;
    QAction *m_fixInput;
    QAction *m_markWritten;
    QAction *m_delete;
    RunBar *m_bar;
    Banner *m_banner;
    CanvasView *m_canvas;
    LoopTabs *m_loopTabs;
    IterationPanel *m_iterations;
    AttemptPane *m_pane;
    QList<RunSummary> m_runs;
    qint64 m_wantedId = 0;
    RunRecord m_run;
    Job m_job;
    bool m_userHasPicked = false;
    QTimer m_clock;
    Request m_listRequest;
    Request m_runRequest;
};

} // namespace rowcall
