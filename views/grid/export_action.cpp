#include "views/grid/export_action.h"

#include "model/data/wording.h"
#include "model/table/export/exporter.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"

namespace rowcall {

QAction *offerExport(Commands &commands, QWidget *scope, Project &project, GridModel &model,
                     const std::function<QString()> &suggestedName)
{
    const auto write = [&project, &model](const QString &path) {
        model.withStream([&project, path](const RowStream &rows) {
            project.notices().fail({});
            project.notices().inform(Tr::tr("Exporting to %1…").arg(path));
            inBackground(
                &project,
                [workspace = project.sharedWorkspace(), rows, path, stop = project.closing()] {
                    return exportRows(rows, path, workspace->warehouse(localWarehouseId), stop);
                },
                [&project, path](qint64 count) {
                    project.notices().inform(Tr::tr("Exported %Ln row(s) to %1", nullptr, count).arg(path));
                },
                [&project](const Error &error) {
                    project.notices().inform({});
                    project.notices().fail(windowText(error));
                });
        });
    };
    return commands.offer(Cmd::Export, scope, [=, &project, &model] {
        if (model.columnCount() > 0) {
            askForFile(scope, FileChoice::Save, Tr::tr("Export"),
                       project.workspace().absolutePath(suggestedName()),
                       {Tr::tr("Excel workbook (*.xlsx)"), Tr::tr("CSV (*.csv)"),
                        Tr::tr("Parquet (*.parquet)"), Tr::tr("JSON (*.json)")},
                       write);
        }
    });
}

} // namespace rowcall
