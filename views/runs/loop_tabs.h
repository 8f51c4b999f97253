#pragma once

#include "views/runs/iteration_panel.h"
#include "views/runs/loop_view.h"

#include <QTabBar>

namespace rowcall {

/// The four ways to look at a loop: iterations, results, failures, and against another run.
class LoopTabs final : public QWidget
{
    Q_OBJECT

public:
    LoopTabs(Project &project, Commands &commands);

    void showLoop(const RunRecord &run, const TaskRecord &loop);
    IterationPanel &iterations() const { return *m_iterations; }

    /// Whether the open tab is about single iterations, whose output belongs beside it.
    bool wantsOutputPane() const;

signals:
    /// With no numbers, all that has not succeeded.
    void repairRequested(const QList<int> &numbers);
    void tabChanged();

private:
    IterationPanel *m_iterations;
    QTabBar *m_tabs;
    QList<LoopView *> m_views;
};

} // namespace rowcall
