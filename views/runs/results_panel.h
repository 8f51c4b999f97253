#pragma once

#include "views/grid/grid_view.h"
#include "views/runs/loop_view.h"
#include "views/runs/results_model.h"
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
    void refresh();
    void showPlot(bool shows);
    void saveAsTable();

    ResultsModel *m_model;
    GridView *m_grid;
    PlotView *m_plot = nullptr;
    QStackedWidget *m_stack;
    QLineEdit *m_filter;
    Label *m_summary;
    Banner *m_notice;
    QPushButton *m_plotButton;
};

} // namespace rowcall
