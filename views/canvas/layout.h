#pragma once

#include "model/job/graph.h"

#include <QSizeF>

namespace rowcall {

/// Top-left corners for the tasks, in layers from left to right: each task beyond all that it depends on,
/// level with them where there is room, and overlapping none.
QHash<QString, QPointF> layeredLayout(const Graph &graph, const QHash<QString, QSizeF> &sizes);

} // namespace rowcall
