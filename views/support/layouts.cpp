#include "views/support/layouts.h"

#include <QSettings>

namespace rowcall {
namespace {

template <typename Layout>
Layout *layoutOf(std::initializer_list<QWidget *> widgets, int margin, int spacing)
{
    auto *layout = new Layout;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    addAll(*layout, widgets);
    return layout;
}

} // namespace

void addAll(QBoxLayout &layout, std::initializer_list<QWidget *> widgets)
{
    for (QWidget *widget : widgets) {
        if (widget)
            layout.addWidget(widget);
        else
            layout.addStretch(1);
    }
}

QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int margin, int spacing)
{
    return layoutOf<QVBoxLayout>(widgets, margin, spacing);
}

QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int margin, int spacing)
{
    return layoutOf<QHBoxLayout>(widgets, margin, spacing);
}

QWidget *holding(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QScrollArea *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    content->setMinimumWidth(1);
    area->setWidget(content);
    return area;
}

QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, const QList<QWidget *> &panes,
                        const QList<int> &sizes, int stretching)
{
    auto *splitter = new QSplitter(orientation);
    for (QWidget *pane : panes)
        splitter->addWidget(pane);
    splitter->setChildrenCollapsible(false);
    for (int pane = 0; pane < panes.size(); ++pane)
        splitter->setStretchFactor(pane, stretching < 0 || pane == stretching ? 1 : 0);
    const QString setting = "layout/" + name;
    if (!splitter->restoreState(QSettings().value(setting).toByteArray()))
        splitter->setSizes(sizes);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, setting] { QSettings().setValue(setting, splitter->saveState()); });
    return splitter;
}

} // namespace rowcall
