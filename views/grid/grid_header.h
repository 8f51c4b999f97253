#pragma once

#include <QHeaderView>

namespace rowcall {

/// A flat header that shows a column's type after its name. It never looks at the selection, which in a long
/// table is what makes Qt's own slow.
class GridHeader final : public QHeaderView
{
public:
    GridHeader(Qt::Orientation orientation, QWidget *parent);

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override;
    QSize sectionSizeFromContents(int section) const override;
    void paintEvent(QPaintEvent *event) override;

private:
    QVariant dataOf(int section, int role) const { return model()->headerData(section, orientation(), role); }
};

} // namespace rowcall
