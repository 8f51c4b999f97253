#include "views/runs/file_link.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/job/write_type.h"
#include "views/documents/project.h"
#include "views/support/widgets.h"

#include <QDesktopServices>

namespace rowcall {

QWidget *makeFileLink(Project &project, const NamedValues &values)
{
    const Value *written = findValue(values, writtenFileName);
    const QFileInfo file(written ? project.workspace().absolutePath(toText(*written)) : QString());
    // A notebook can set this value too, and a click must not start a program.
    if (!QStringList{"csv", "eml", "json", "parquet", "xlsx"}.contains(file.suffix(), Qt::CaseInsensitive))
        return nullptr;
    const auto linkTo = [&project](const QString &path, const QString &text, const QString &icon) {
        QPushButton *link = makeButton(plainMenuText(text), icon, ButtonLook::Link);
        link->setToolTip(plainToolTip(path));
        QObject::connect(link, &QPushButton::clicked, link, [&project, path] {
            if (!QFileInfo::exists(path))
                project.notices().fail(Tr::tr("%1 does not exist.").arg(path));
            else if (!QDesktopServices::openUrl(QUrl::fromLocalFile(path)))
                project.notices().fail(Tr::tr("No program opens %1.").arg(path));
        });
        return link;
    };
    return holding(
        row({linkTo(file.filePath(), Tr::tr("Open %1").arg(abridged(file.fileName(), 32)), "file-output"),
             linkTo(file.path(), Tr::tr("Show the folder"), "folder-open"), nullptr},
            0, theme::large));
}

} // namespace rowcall
