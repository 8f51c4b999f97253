#include "model/data/files.h"

#include "model/data/error.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QStringDecoder>

namespace rowcall {

QByteArray readFile(const QString &path, qint64 limit)
{
    QFile file(path);
    if (!file.exists())
        throw Error(Tr::tr("The file does not exist."));
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Tr::tr("The file cannot be read: %1.").arg(file.errorString()));
    if (file.size() > limit) {
        throw Error(
            Tr::tr("The file has %Ln byte(s); the limit is %1.", nullptr, file.size()).arg(grouped(limit)));
    }
    return file.readAll();
}

QString readTextFile(const QString &path)
{
    QStringDecoder decode(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decode(readFile(path, limits::fileBytes));
    if (decode.hasError())
        throw Error(Tr::tr("The file is not UTF-8 text. Save it again with that encoding."));
    return text;
}

QStringList filesUnder(const QString &folder)
{
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        paths << QDir(folder).relativeFilePath(files.next());
    paths.sort(Qt::CaseInsensitive);
    return paths;
}

void writeTextFile(const QString &path, const QString &text)
{
    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    const QByteArray bytes = text.toUtf8();
    // QSaveFile::commit() does not report a failure to write its buffer, hence the flush.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()
        || !file.commit())
        throw Error(Tr::tr("%1 cannot be saved: %2.").arg(QFileInfo(path).fileName(), file.errorString()));
}

bool hasText(const QString &path, const QString &text)
{
    try {
        return readTextFile(path) == text;
    } catch (const Error &) {
        return false;
    }
}

QStringList notebookSuffixes()
{
    return {".py", ".ipynb", ".sql"};
}

} // namespace rowcall
