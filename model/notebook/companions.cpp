#include "model/notebook/companions.h"

#include "model/data/error.h"
#include "model/data/files.h"
#include "model/notebook/notebook.h"

#include <QDir>
#include <QRegularExpression>

namespace rowcall {
namespace {

QStringList directCompanionsOf(const QString &path)
{
    static const QRegularExpression import(R"(^\s*(?:from|import)\s+([\w.]+))",
                                           QRegularExpression::MultilineOption);
    const QDir folder = QFileInfo(path).dir();
    const Notebook notebook = Notebook::parse(path, readTextFile(path));
    QStringList files;
    for (const NotebookCell &cell : notebook.cells) {
        const Language language = notebook.languageOf(cell);
        if (const QString target = runTargetOf(cell.code());
            language == Language::Run && !target.startsWith('/'))
            files << withNotebookSuffix(QDir::cleanPath(folder.filePath(target)));
        for (const QRegularExpressionMatch &match :
             import.globalMatch(language == Language::Python ? cell.text : QString())) {
            QString module = folder.path();
            for (const QString &part : match.captured(1).split('.', Qt::SkipEmptyParts)) {
                module += '/' + part;
                files << module + ".py" << module + "/__init__.py";
            }
        }
    }
    return files;
}

} // namespace

QString withNotebookSuffix(const QString &path)
{
    for (const QString &suffix : QStringList{""} + notebookSuffixes()) {
        if (QFileInfo(path + suffix).isFile())
            return path + suffix;
    }
    return path;
}

QStringList companionsOf(const QString &path)
{
    QStringList files{path};
    for (qsizetype next = 0; next < files.size(); ++next) {
        try {
            for (const QString &file : directCompanionsOf(files[next])) {
                if (QFileInfo(file).isFile() && !files.contains(file))
                    files << file;
            }
        } catch (const Error &) {
            // Running the notebook says what is wrong with it.
            continue;
        }
    }
    return files.mid(1);
}

} // namespace rowcall
