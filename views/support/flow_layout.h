#pragma once

#include <QLayout>

namespace rowcall {

/// A row of widgets that goes on in the next line when it runs out of room.
class FlowLayout final : public QLayout
{
public:
    explicit FlowLayout(std::initializer_list<QWidget *> widgets = {});
    ~FlowLayout() override;
    Q_DISABLE_COPY_MOVE(FlowLayout)

    void addItem(QLayoutItem *item) override { m_items << item; }
    int count() const override { return int(m_items.size()); }
    QLayoutItem *itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem *takeAt(int index) override { return itemAt(index) ? m_items.takeAt(index) : nullptr; }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return sizeWithin(width).height(); }
    QSize sizeHint() const override { return sizeWithin(QLAYOUTSIZE_MAX); }
    QSize minimumSize() const override { return {0, sizeHint().height()}; }
    void setGeometry(const QRect &rect) override;

private:
    /// For each item, from the top left corner; null for one that is hidden.
    QList<QRect> placesWithin(int width) const;
    QSize sizeWithin(int width) const;

    QList<QLayoutItem *> m_items;
};

} // namespace rowcall
