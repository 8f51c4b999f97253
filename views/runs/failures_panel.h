#pragma once

#include "model/history/failure_groups.h"
#include "views/grid/grid_view.h"
#include "views/grid/rows_model.h"
#include "views/runs/loop_view.h"
#include "views/support/notices.h"
#include "views/support/widgets.h"

#include <QStackedWidget>

namespace rowcall {

/// The Failures tab: failed iterations grouped by their step and cause.
class FailuresPanel final : public LoopView
{
    Q_OBJECT

public:
    FailuresPanel(Project &project, Commands &commands);

signals:
    void iterationChosen(int number);
    void listRequested(const QList<int> &numbers);
    /// With no numbers, all that has not succeeded.
    void repairRequested(const QList<int> &numbers);

private:
    void clear() override;
    void read() override;
    void present(const QList<FailureGroup> &groups);
    QList<int> selectedNumbers() const;

    RowsModel *m_model;
    GridView *m_grid;
    QStackedWidget *m_stack;
    Label *m_summary;
    EmptyState *m_empty;
    QList<FailureGroup> m_groups;
};

} // namespace rowcall
