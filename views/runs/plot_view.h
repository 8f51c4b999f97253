#pragma once

#include "model/data/row_order.h"
#include "views/runs/plot_choice.h"
#include "views/support/widgets.h"

#include <QComboBox>

class QChartView;

namespace rowcall {

/// One column of a result over another, under the three choices that say how.
class PlotView final : public QWidget
{
    Q_OBJECT

public:
    PlotView();

    /// Keeps the user's choices while the columns stay the same.
    void showRows(const CombinedResult &result, const RowOrder &order);

protected:
    void changeEvent(QEvent *event) override;

private:
    void plot();

    RowSet m_rows;
    RowOrder m_order;
    QComboBox *m_style;
    QComboBox *m_x;
    QComboBox *m_y;
    Label *m_note;
    QChartView *m_view;
};

} // namespace rowcall
