#pragma once

#include "views/grid/grid_view.h"
#include "views/runs/loop_view.h"

#include "model/history/combined_result.h"
#include "views/grid/rows_model.h"
#include "views/support/notices.h"
#include "views/support/widgets.h"

#include <QLineEdit>
#include <QStackedWidget>

namespace rowcall {

class PlotView;

/// The Results tab: one sheet for the whole loop, or a plot of it.
class ResultsPanel final : public LoopView
{
    Q_OBJECT

public:
    ResultsPanel(Project &project, Commands &commands);

signals:
    void iterationOpened(int number);

private:
    void clear() override;
    void read() override;
    void present(const CombinedResult &result);
    void refresh();
    void showPlot(bool shows);
    void saveAsTable();

    CombinedResult m_latest; ///< Becomes m_result when the grid shows it.
    CombinedResult m_result;
    RowsModel *m_model;
    GridView *m_grid;
    PlotView *m_plot = nullptr;
    QStackedWidget *m_stack;
    QLineEdit *m_filter;
    Label *m_summary;
    Banner *m_notice;
    QPushButton *m_plotButton;
};

} // namespace rowcall
