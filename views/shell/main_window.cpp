#include "views/shell/main_window.h"

#include "model/data/wording.h"
#include "model/starters/new_workspace.h"
#include "model/starters/templates.h"
#include "views/help/manual_window.h"
#include "views/shell/run_notifier.h"
#include "views/shell/workspace_watch.h"
#include "views/support/dialog.h"
#include "views/support/notices.h"
#include "views/support/typing.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>

namespace rowcall {
namespace {

// The frame has no size before the window is shown.
constexpr int titleBarAllowance = 36;

constexpr auto recentKey = "workspaces/recent";
constexpr auto geometryKey = "layout/window";
constexpr auto schemeKey = "theme";
constexpr qsizetype maxRecent = 10;
constexpr int retryMilliseconds = 200;

QStringList recentFolders()
{
    QStringList folders = QSettings().value(recentKey).toStringList();
    folders.removeIf([](const QString &folder) { return !Workspace::existsAt(folder); });
    return folders;
}

/// Throws FolderNotTrusted before anything in the folder is opened.
std::shared_ptr<Workspace> openTrusted(const QString &folder)
{
    if (Workspace::existsAt(folder) && !isTrusted(folder))
        throw FolderNotTrusted(folder);
    return std::make_shared<Workspace>(folder);
}

QString lastJobKey(const QString &folder)
{
    return "lastJob/" + QString::fromLatin1(folder.toUtf8().toPercentEncoding());
}

} // namespace

MainWindow::MainWindow()
{
    theme::apply(theme::Scheme(QSettings().value(schemeKey).toInt()));
    m_commands = new Commands(menuBar());
    setWindowTitle("Rowcall");
    setWindowIcon(QIcon(":/rowcall.svg"));
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, titleBarAllowance)));
    offerWorkspaceCommands();
    fillMenus();
}

MainWindow::~MainWindow()
{
    m_opening.drop();
    closeWorkspace();
    backgroundPool().waitForDone();
}

void MainWindow::offerWorkspaceCommands()
{
    const auto offer = [this](Cmd command, const std::function<void()> &handler) {
        m_commands->offer(command, this, handler);
    };
    offer(Cmd::NewWorkspace, [this] { askForNewWorkspace(); });
    offer(Cmd::OpenWorkspace, [this] {
        askForFile(this, FileChoice::Folder, tr("Open workspace"), QDir::homePath(), {},
                   [this](const QString &folder) { openWorkspace(folder); });
    });
    offer(Cmd::OpenTutorial, [this] { switchTo(ensureTutorialWorkspace); });
    offer(Cmd::RecentWorkspaces, [] {});
    offer(Cmd::Theme, [] {});
    offer(Cmd::Manual, [this] { showManual(this); });
    offer(Cmd::Shortcuts, [this] { showManual(this, "docs/keys.md"); });
    offer(Cmd::About, [this] { showAbout(); });
    offer(Cmd::Quit, [this] { close(); });
}

void MainWindow::askForNewWorkspace()
{
    auto *dialog = new Dialog(this, tr("New workspace"));
    auto *folder =
        new QLineEdit(QDir::home().filePath(uniqueName(tr("Workspace"), QDir::home().entryList())));
    folder->setSelection(int(QDir::homePath().size()) + 1, int(folder->text().size()));
    QPushButton *choose = makeButton(tr("Choose…"));
    QHBoxLayout *line = row({labelled(tr("Folder"), folder)});
    line->addWidget(choose, 0, Qt::AlignBottom);
    dialog->addWidget(holding(line));
    dialog->addText(tr("It is created if it does not exist, and holds the jobs, queries and tables."));
    connect(choose, &QPushButton::clicked, dialog, [dialog, folder] {
        askForFile(dialog, FileChoice::Folder, tr("Choose a folder"), QDir::homePath(), {},
                   [folder](const QString &path) { folder->setText(path); });
    });
    dialog->addButton(tr("Create"), [this, folder] {
        if (folder->text().trimmed().isEmpty())
            throw Error(tr("The workspace needs a folder."));
        switchTo([path = QDir::home().absoluteFilePath(
                      folder->text().trimmed().remove(QRegularExpression("^~/")))] {
            if (!Workspace::existsAt(path))
                createWorkspace(path, WorkspaceContent::Empty);
            return path;
        });
    });
    folder->setFocus();
    dialog->open();
}

void MainWindow::fillMenus()
{
    const auto menuOf = [this](Cmd command) { return m_commands->action(command)->menu(); };
    for (const TaskType *type : TaskType::all()) {
        menuOf(Cmd::AddTask)->addAction(theme::icon(type->icon), type->label)->setData(type->field);
        if (type->has(TaskType::CanBeStep))
            menuOf(Cmd::AddStep)->addAction(theme::icon(type->icon), type->label)->setData(type->field);
    }
    for (const auto &[name, title] : jobTemplates())
        menuOf(Cmd::NewFromTemplate)->addAction(title)->setData(name);

    auto *schemes = new QActionGroup(this);
    for (const QString &name : {tr("System"), tr("Light"), tr("Dark")}) {
        const int scheme = int(schemes->actions().size());
        QAction *choice = schemes->addAction(menuOf(Cmd::Theme)->addAction(name, this, [this, scheme] {
            QSettings().setValue(schemeKey, scheme);
            theme::apply(theme::Scheme(scheme));
            update();
        }));
        choice->setCheckable(true);
        choice->setChecked(theme::scheme() == theme::Scheme(scheme));
    }

    QMenu *recent = menuOf(Cmd::RecentWorkspaces);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString &folder : recentFolders())
            recent->addAction(plainMenuText(folder), this, [this, folder] { openWorkspace(folder); });
    });
}

void MainWindow::openWorkspace(const QString &folder)
{
    const QString wanted = folder.isEmpty() ? recentFolders().value(0) : QDir(folder).absolutePath();
    switchTo([wanted] { return wanted.isEmpty() ? ensureTutorialWorkspace() : wanted; });
}

void MainWindow::switchTo(const std::function<QString()> &locate)
{
    leaveWorkspace([this, locate] {
        closeWorkspace();
        setCentralWidget(new EmptyState("folder-open", tr("Opening the workspace…"), {}));
        m_retry.stop();
        m_retry.disconnect();
        m_retry.callOnTimeout(this, [this, locate] {
            if (!m_opening.isRunning())
                tryOpening(locate);
        });
        tryOpening(locate);
    });
}

void MainWindow::tryOpening(const std::function<QString()> &locate)
{
    m_opening.start([locate](const std::stop_token &) { return openTrusted(locate()); },
                    [this](const std::shared_ptr<Workspace> &workspace) {
                        m_retry.stop();
                        adopt(workspace);
                    },
                    [this](const Error &error) {
                        if (const auto *doubt = dynamic_cast<const FolderNotTrusted *>(&error)) {
                            m_retry.stop();
                            askForTrust(*doubt);
                        } else if (!dynamic_cast<const FolderBusy *>(&error)) {
                            m_retry.stop();
                            showWelcome(tr("The workspace cannot be opened"), error.message());
                        } else if (!m_retry.isActive()) {
                            m_retry.start(retryMilliseconds);
                            showWelcome(tr("Waiting for the workspace"),
                                        tr("Another Rowcall is using it: a command or a second window. It "
                                           "opens here when that has ended."));
                        }
                    });
}

void MainWindow::adopt(const std::shared_ptr<Workspace> &workspace)
{
    const QString folder = workspace->folder();
    QStringList recent = QStringList{folder} + recentFolders();
    recent.removeDuplicates();
    QSettings().setValue(recentKey, recent.mid(0, maxRecent));

    m_project = std::make_unique<Project>(workspace);
    if (m_handlerFor)
        m_server = std::make_unique<CommandServer>(workspace->lock(), m_handlerFor(*workspace));
    notifyOfLongRuns(*m_project, this);
    m_workbench = new Workbench(*m_project, *m_commands);
    setCentralWidget(m_workbench);
    setWindowTitle(tr("%1 — Rowcall").arg(workspace->name()));
    connect(m_workbench, &Workbench::currentChanged, this, [this, folder] {
        if (m_workbench->current().kind == Item::Job)
            QSettings().setValue(lastJobKey(folder), m_workbench->current().id);
    });
    connect(new WorkspaceWatch(*m_project), &WorkspaceWatch::timeZoneChanged, this, &MainWindow::reopen);
    const QStringList &jobs = m_project->files().jobKeys();
    const QString lastJob = QSettings().value(lastJobKey(folder)).toString();
    if (const auto [reopened, page] = std::exchange(m_pageToResume, {}); reopened == folder)
        m_workbench->open(page);
    else if (!jobs.isEmpty())
        m_workbench->open({Item::Job, jobs.contains(lastJob) ? lastJob : jobs.first()});
}

void MainWindow::reopen()
{
    m_pageToResume = {m_project->workspace().folder(), m_workbench->current()};
    openWorkspace(m_pageToResume.first);
}

void MainWindow::closeWorkspace()
{
    // Dialogs and pages refer to the project, so they go first.
    qDeleteAll(findChildren<QDialog *>(Qt::FindDirectChildrenOnly));
    delete std::exchange(m_workbench, nullptr);
    m_server.reset();
    m_project.reset();
    setWindowTitle("Rowcall");
}

void MainWindow::showWelcome(const QString &title, const QString &explanation)
{
    setCentralWidget(new EmptyState("folder-open", title, explanation,
                                    {makeButton(m_commands->action(Cmd::OpenWorkspace), ButtonLook::Primary),
                                     makeButton(m_commands->action(Cmd::NewWorkspace)),
                                     makeButton(m_commands->action(Cmd::OpenTutorial))}));
}

void MainWindow::askForTrust(const FolderNotTrusted &doubt)
{
    QPushButton *accept = makeButton(tr("Trust and open"), {}, ButtonLook::Primary);
    // Queued, because opening deletes the button.
    connect(
        accept, &QPushButton::clicked, this,
        [this, folder = doubt.folder()] {
            trust(folder);
            openWorkspace(folder);
        },
        Qt::QueuedConnection);
    setCentralWidget(new EmptyState(
        "shield-alert", tr("Do you trust this workspace?"), doubt.message(),
        {accept, makeButton(m_commands->action(Cmd::OpenWorkspace), ButtonLook::Normal, tr("Open another…")),
         makeButton(m_commands->action(Cmd::OpenTutorial))}));
}

void MainWindow::leaveWorkspace(const std::function<void()> &proceed)
{
    // Later, because the dialog or menu that led here is still at work, and must not be deleted yet.
    const auto proceedSoon = [this, proceed] { QTimer::singleShot(0, this, proceed); };
    finishTyping();
    const QList<Document *> unsaved = m_project ? m_project->documents().modified() : QList<Document *>();
    const bool isRunning =
        m_project && (m_project->workspace().engine().isBusy() || (m_server && m_server->isBusy()));
    const QStringList unfinished = m_workbench ? m_workbench->unfinishedWork() : QStringList();
    if (unsaved.isEmpty() && !isRunning && unfinished.isEmpty()) {
        m_project ? proceedSoon() : proceed();
        return;
    }
    auto *dialog = new Dialog(this, !unsaved.isEmpty() ? tr("Save your changes?")
                                    : isRunning        ? tr("A run is still going")
                                                       : tr("Some work has not ended"));
    QStringList titles;
    for (const Document *document : unsaved)
        titles << document->title();
    if (!unsaved.isEmpty())
        dialog->addText(tr("These have unsaved changes: %1.").arg(titles.join(", ")));
    if (isRunning)
        dialog->addText(
            m_project->workspace().engine().isBusy()
                ? tr("Closing cancels the run. It can be repaired later.")
                : tr("Closing cancels a command that this window is carrying out for a terminal."));
    for (const QString &sentence : unfinished)
        dialog->addText(sentence);
    dialog->closeButton()->setText(tr("Stay"));
    dialog->addButton(!unsaved.isEmpty() ? tr("Discard changes")
                      : isRunning        ? tr("Cancel the run and close")
                                         : tr("Close anyway"),
                      proceedSoon, ButtonLook::Normal);
    if (!unsaved.isEmpty())
        dialog->addButton(tr("Save all"), [this, proceedSoon] {
            m_project->documents().save(m_project->documents().modified(), proceedSoon);
        });
    dialog->open();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    QSettings().setValue(geometryKey, saveGeometry());
    event->setAccepted(m_mayClose || !m_project);
    if (!event->isAccepted()) {
        leaveWorkspace([this] {
            m_mayClose = true;
            close();
        });
    }
}

void MainWindow::showAbout()
{
    auto *dialog = new Dialog(this, tr("Rowcall %1").arg(QApplication::applicationVersion()));
    dialog->addText(tr("Runs a query or a notebook for each row of a control table.\n\nBuilt with Qt %1 and "
                       "DuckDB. The manual lists all that it uses, with the licences.")
                        .arg(qVersion()));
    dialog->closeButton()->setText(tr("Close"));
    dialog->open();
}

} // namespace rowcall
