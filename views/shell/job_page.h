#pragma once

#include "views/design/design_page.h"
#include "views/documents/page.h"
#include "views/runs/runs_page.h"
#include "views/support/notices.h"

#include <QTabBar>

namespace rowcall {

/// A job with its Design and Runs tabs. It saves, starts, repairs and cancels the job's runs.
class JobPage final : public Page
{
    Q_OBJECT

public:
    JobPage(Project &project, JobDocument &document, Commands &commands);

    void showRun(qint64 runId);
    QWidget *statusWidget() override { return m_design->problemList().summaryButton(); }

private:
    enum Tab { DesignTab, RunsTab, BrokenTab };

    Bar *buildTitleBar(Commands &commands);
    void refresh();
    /// Saves what the job uses, then calls `start` on another thread, and shows the run that it gives.
    void launch(const std::function<qint64(Engine &)> &start);
    void run(const NamedValues &overrides = {}, const RowSelection &selection = {},
             RowScope rows = RowScope::NewOrChanged);
    void showRefusal(const Error &error);
    /// Offers Run all rows, with a banner if rows were done with other code.
    void offerAllRows();
    void askForParameters();
    void check();

    Project &m_project;
    JobDocument &m_document;
    QAction *m_run;
    QAction *m_runAllRows;
    QAction *m_cancel;
    DesignPage *m_design;
    RunsPage *m_runs;
    EmptyState *m_broken = nullptr;
    QTabBar *m_tabs;
    QStackedWidget *m_stack;
    QWidget *m_designTools = nullptr;
    Banner *m_refusal;
    Banner *m_changedCode;
    bool m_isChangedCodeDismissed = false;
    QHash<QString, QString> m_lastOverrides;
};

} // namespace rowcall
