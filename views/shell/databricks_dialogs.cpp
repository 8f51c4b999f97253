#include "views/shell/databricks_dialogs.h"

#include "model/data/wording.h"
#include "model/databricks/job_export.h"
#include "model/databricks/job_import.h"
#include "model/job/job_edits.h"
#include "views/support/commands.h"
#include "views/support/dialog.h"

#include <QComboBox>

namespace rowcall {
namespace {

Dialog *makeReport(QWidget *parent, const QString &title, const QString &summary, const QStringList &remarks)
{
    constexpr qsizetype maxRemarks = 200;
    auto *dialog = new Dialog(parent, title);
    dialog->addText(summary);
    dialog->closeButton()->setText(Tr::tr("Close"));
    if (remarks.isEmpty())
        return dialog;
    QVBoxLayout *list = column({}, 0, theme::small);
    for (const QString &remark : remarks.mid(0, maxRemarks)) {
        QHBoxLayout *line = row({});
        line->addWidget(new IconLabel(theme::icon("info", Tone::Muted)), 0, Qt::AlignTop);
        line->addWidget((new Label(remark))->wrapped(), 1);
        list->addLayout(line);
    }
    if (remarks.size() > maxRemarks)
        list->addWidget(new Label(
            Tr::tr("And %1 more. The command line prints all.").arg(grouped(remarks.size() - maxRemarks)),
            Tone::Muted));
    list->addStretch();
    dialog->addWidget(scrolling(holding(list)), 1);
    dialog->resize(640, std::min(260 + 44 * int(remarks.size()), 560));
    return dialog;
}

void offerMapping(Dialog *dialog, Project &project, const JobImport &import)
{
    dialog->addText(Tr::tr("Tasks keep their Databricks warehouse, and cannot run, until you choose one for "
                           "them. The local one speaks "
                           "DuckDB's SQL, which can give other answers, as for concat with NULL."));
    QMap<QString, QComboBox *> choices;
    for (const QString &id : import.unmappedWarehouses) {
        choices[id] = new QComboBox;
        choices[id]->addItems(QStringList(Tr::tr("Decide later")) + project.catalogs().warehouseIds());
        dialog->addField(Tr::tr("In place of %1").arg(id), choices[id]);
    }
    dialog->addButton(Tr::tr("Apply"), [&project, choices, keys = import.jobKeys] {
        QList<Document *> documents;
        for (const QString &key : keys) {
            project.documents().job(key).edit(Tr::tr("Change warehouse"), [&choices](Job &job) {
                for (const auto [id, choice] : choices.asKeyValueRange()) {
                    if (choice->currentIndex() > 0)
                        edits::replaceWarehouse(job, id, choice->currentText());
                }
            });
            documents << &project.documents().job(key);
        }
        project.documents().save(documents, [] {});
    });
}

void showImport(QWidget *parent, Project &project, const JobImport &import)
{
    project.files().refresh();
    project.navigator().show({Item::Job, import.jobKeys.first()});
    Dialog *dialog = makeReport(
        parent, Tr::tr("Imported %Ln job(s)", nullptr, import.jobKeys.size()),
        Tr::tr("%1, with %Ln file(s) of code.", nullptr, import.files.size()).arg(import.jobKeys.join(", ")),
        import.notes);
    if (!import.unmappedWarehouses.isEmpty())
        offerMapping(dialog, project, import);
    dialog->open();
}

void exportJobTo(QWidget *parent, Project &project, const QString &jobKey, const QString &chosen)
{
    // A folder that is in use gets one of its own for the bundle.
    const QDir outer(chosen);
    const QString folder = outer.isEmpty() ? chosen : outer.filePath(uniqueName(jobKey, outer.entryList()));
    inBackground(
        parent, [=, workspace = project.sharedWorkspace()] { return exportJob(*workspace, jobKey, folder); },
        [parent, folder](const JobExport &bundle) {
            makeReport(parent, Tr::tr("Exported"),
                       (bundle.differences.isEmpty() ? Tr::tr("The bundle is in %1.")
                                                     : Tr::tr("The bundle is in %1. On Databricks:"))
                           .arg(folder),
                       bundle.differences)
                ->open();
        },
        project.reporter());
}

} // namespace

void askForJobImport(QWidget *parent, Project &project)
{
    askForFile(parent, FileChoice::Open, Tr::tr("Import Databricks job"), QDir::homePath(),
               {Tr::tr("Bundles and jobs (*.yml *.yaml *.json)")}, [parent, &project](const QString &path) {
                   inBackground(
                       parent,
                       [workspace = project.sharedWorkspace(), path] {
                           return importJobs(*workspace, Bundle::read(path, {}));
                       },
                       [parent, &project](const JobImport &import) { showImport(parent, project, import); },
                       [&project](const Error &error) {
                           project.notices().fail(Tr::tr("Nothing was imported. %1").arg(error.message()));
                       });
               });
}

void askForJobExport(QWidget *parent, Project &project, const QString &jobKey)
{
    project.documents().save(project.documents().unsavedPartsOf(jobKey), [parent, &project, jobKey] {
        askForFile(parent, FileChoice::Folder, Tr::tr("Choose a folder for the bundle"), QDir::homePath(), {},
                   [parent, &project, jobKey](const QString &folder) {
                       exportJobTo(parent, project, jobKey, folder);
                   });
    });
}

} // namespace rowcall
