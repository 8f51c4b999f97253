#include "views/shell/mail_confirmation.h"

#include "model/job/mail_type.h"
#include "views/support/background.h"
#include "views/support/dialog.h"

#include <QPointer>

namespace rowcall {

namespace {

constexpr qint64 maxMailsUnasked = 5;

void askAboutMails(QWidget *parent, std::optional<qint64> count, const std::function<void()> &start)
{
    auto *dialog =
        new Dialog(parent, count ? Tr::tr("Send %Ln mail(s)?", nullptr, *count) : Tr::tr("Send mail?"));
    dialog->addText(count ? Tr::tr("This run sends mail for each of its rows, and that cannot be taken back.")
                          : Tr::tr("This run sends mail, and that cannot be taken back. How many is known "
                                   "only when it runs."));
    dialog->addText(
        Tr::tr("To read them first, turn on “Save drafts instead of sending” in the Send mail task."));
    dialog->addButton(Tr::tr("Run and send"), start);
    dialog->open();
}

} // namespace

void confirmMails(QWidget *parent, Project &project, const PlannedRun &run,
                  const std::function<void()> &start)
{
    OpenDocuments &documents = project.documents();
    const auto maySend = [](const Task &task) { return sendsMail(task) || task.runsJob(); };
    if (std::ranges::none_of(documents.job(run.jobKey).job().tasks, maySend)) {
        start();
        return;
    }
    // The count is of the job and the control table as they will run.
    documents.save(documents.unsavedPartsOf(run.jobKey), [&project, run, start, parent = QPointer(parent)] {
        if (!parent)
            return;
        inBackground(
            parent,
            [workspace = project.sharedWorkspace(), run, stop = project.closing()] {
                return countMails(*workspace, workspace->history(), run, stop);
            },
            [parent, start](std::optional<qint64> count) {
                if (count && *count <= maxMailsUnasked)
                    start();
                else
                    askAboutMails(parent, count, start);
            },
            // The engine refuses the run for the same reason, and that is shown as usual.
            [start](const Error &) { start(); });
    });
}

} // namespace rowcall
