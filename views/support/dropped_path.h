#pragma once

#include <QMimeData>

namespace rowcall {

/// The path of a dragged file that can be imported, or nothing.
QString importableFileIn(const QMimeData &data);
/// The same, or that of a dragged folder.
QString droppedPathIn(const QMimeData &data);

/// How a task names `path`: from the workspace's `folder` if it is inside that, so that both can move
/// together.
QString pathFrom(const QString &folder, const QString &path);

} // namespace rowcall
