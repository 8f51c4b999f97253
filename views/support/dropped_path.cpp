#include "views/support/dropped_path.h"

#include "model/table/import/import_options.h"

#include <QDir>
#include <QUrl>

namespace rowcall {

namespace {

QString solePathIn(const QMimeData &data)
{
    return QDir::cleanPath(data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString());
}

} // namespace

QString importableFileIn(const QMimeData &data)
{
    const QString path = solePathIn(data);
    return importSuffixes().contains(QFileInfo(path).suffix().toLower()) ? path : QString();
}

QString droppedPathIn(const QMimeData &data)
{
    const QString path = solePathIn(data);
    return QFileInfo(path).isDir() ? path : importableFileIn(data);
}

QString pathFrom(const QString &folder, const QString &path)
{
    const QString relative = QDir(folder).relativeFilePath(path);
    return relative == ".." || relative.startsWith("../") ? path : relative;
}

} // namespace rowcall
