#pragma once

#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

namespace rowcall {

/// A null widget is a stretch.
void addAll(QBoxLayout &layout, std::initializer_list<QWidget *> widgets);
QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int margin = 0, int spacing = 0);
QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int margin = 0, int spacing = theme::small);
QWidget *holding(QLayout *layout);

/// `content` as wide as the room, scrolling up and down.
QScrollArea *scrolling(QWidget *content);

/// A splitter that remembers its sizes under `name`. The pane at `stretching` takes what the window gains;
/// with -1, all do.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, const QList<QWidget *> &panes,
                        const QList<int> &sizes, int stretching);

} // namespace rowcall
