#include "views/runs/run_dialogs.h"

#include "model/data/wording.h"
#include "model/history/run_deletion.h"
#include "model/run/repair_preview.h"
#include "views/support/dialog.h"

#include <QLineEdit>

namespace rowcall {
namespace {

constexpr qsizetype maxPreviewLines = 15;
constexpr qsizetype maxNameInTitle = 40;
constexpr int defaultDaysKept = 30;

void deleteRuns(Project &project, const QList<qint64> &ids)
{
    inBackground(
        &project, [workspace = project.sharedWorkspace(), ids] { workspace->deleteRuns(ids); },
        [&project, ids] { project.notices().inform(Tr::tr("Deleted %Ln run(s)", nullptr, ids.size())); },
        project.reporter());
}

void askForOldestDay(QWidget *parent, Project &project, const QList<RunSummary> &runs)
{
    auto *dialog = new Dialog(parent, Tr::tr("Delete older runs of this job"));
    auto *day = new QLineEdit(QDate::currentDate().addDays(-defaultDaysKept).toString(Qt::ISODate));
    const auto chosen = [day, runs] {
        const QDate date = QDate::fromString(day->text().trimmed(), "yyyy-MM-dd");
        return date.isValid() ? std::optional(deletableRunsBefore(runs, date)) : std::nullopt;
    };
    Label *effect = (new Label({}, Tone::Muted))->wrapped();
    dialog->addField(Tr::tr("Started before"), day);
    dialog->addWidget(effect);
    QPushButton *button = dialog->addButton(
        Tr::tr("Delete"), [&project, chosen] { deleteRuns(project, *chosen()); }, ButtonLook::Normal);
    const auto refresh = [=] {
        const std::optional<QList<qint64>> ids = chosen();
        button->setEnabled(ids && !ids->isEmpty());
        effect->setText(ids ? Tr::tr("%Ln run(s) will be deleted for good.", nullptr, ids->size())
                            : Tr::tr("Write the date like 2027-01-31."));
    };
    QObject::connect(day, &QLineEdit::textChanged, dialog, refresh);
    refresh();
    dialog->open();
}

} // namespace

void confirmRepair(QWidget *parent, const Job &job, const RunRecord &run, const QList<RepairChoice> &choices,
                   const std::function<void()> &repair)
{
    const QStringList lines = describeRepair(job, run, choices);
    QStringList shown = lines.mid(0, maxPreviewLines);
    if (lines.size() > shown.size())
        shown << Tr::tr("and %Ln more task(s)", nullptr, lines.size() - shown.size());
    auto *dialog = new Dialog(parent, Tr::tr("Repair run %1").arg(run.summary.id));
    dialog->addWidget((new Label(shown.join('\n')))->wrapped());
    dialog->addText(Tr::tr("Nothing else runs again. Queries and notebooks are used as they are now."));
    dialog->addButton(Tr::tr("Repair"), repair)->setFocus();
    dialog->open();
}

void confirmWritten(QWidget *parent, const QString &name, qsizetype count, const std::function<void()> &mark)
{
    auto *dialog =
        new Dialog(parent, count == 1 ? Tr::tr("Mark %1 as written?").arg(abridged(name, maxNameInTitle))
                                      : Tr::tr("Mark %Ln row(s) as written?", nullptr, count));
    dialog->addText(Tr::tr(
        "Do this only if you have looked at the data and found the changes there. What you mark counts as a "
        "success and is not run again. The tasks below run when nothing else is left."));
    dialog->addButton(Tr::tr("Mark as written"), mark)->setFocus();
    dialog->open();
}

void askToDeleteRun(QWidget *parent, Project &project, qint64 runId)
{
    auto *dialog = new Dialog(parent, Tr::tr("Delete run %1?").arg(runId));
    dialog->addText(
        Tr::tr("Its attempts, outputs and child runs are deleted for good. What it wrote to tables stays."));
    dialog->addButton(
        Tr::tr("Delete"), [&project, runId] { deleteRuns(project, {runId}); }, ButtonLook::Normal);
    dialog->open();
}

void askToDeleteOldRuns(QWidget *parent, Project &project, const QString &jobKey)
{
    inBackground(
        parent, [history = project.sharedHistory(), jobKey] { return history->runs(jobKey); },
        [parent, &project](const QList<RunSummary> &runs) { askForOldestDay(parent, project, runs); },
        project.reporter());
}

} // namespace rowcall
