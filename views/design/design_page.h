#pragma once

#include "views/canvas/design_canvas.h"
#include "views/design/lookup_panel.h"
#include "views/design/problem_list.h"
#include "views/inspector/inspector.h"
#include "views/runs/row_history_panel.h"
#include "views/support/notices.h"

namespace rowcall {

/// The Design tab of a job: canvas, control table, problems and inspector, kept in step with one another.
class DesignPage final : public QWidget
{
    Q_OBJECT

public:
    DesignPage(Project &project, JobDocument &document, Commands &commands);

    JobInsight &insight() const { return *m_insight; }
    ProblemList &problemList() const { return *m_problems; }

signals:
    void runRequested(const rowcall::RowSelection &selection);

private:
    QWidget *buildCanvasArea(Commands &commands);
    void refresh();
    void followSelection();
    void watchForRuns();
    void followRow(const QStringList &columns, const TextRow &values);
    /// The loop whose rows go with the selection: its own, the one that it feeds, or else the first.
    QString loopInFocus() const;

    Project &m_project;
    JobDocument &m_document;
    JobInsight *m_insight;
    DesignCanvas *m_canvas;
    EmptyState *m_emptyState = nullptr;
    LookupPanel *m_lookup;
    ProblemList *m_problems;
    Inspector *m_inspector;
    RowHistoryPanel *m_rowHistory;
    bool m_hasRuns = false;
    QString m_lastLoop;
    QString m_loopOfRow;
    QStringList m_rowColumns;
    TextRow m_row; ///< The last that was chosen in the lookup.
};

} // namespace rowcall
