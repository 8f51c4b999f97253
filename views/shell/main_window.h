#pragma once

#include "model/commands/command_server.h"
#include "model/workspace/trust.h"
#include "views/shell/workbench.h"

#include <QMainWindow>

namespace rowcall {

/// The window: its menus, and which workspace it has open.
class MainWindow final : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Makes each workspace that is opened from now on take the commands of other processes.
    void serveCommands(WorkspaceCommandHandler handlerFor) { m_handlerFor = std::move(handlerFor); }
    /// With no folder: the last one, or else the tutorial.
    void openWorkspace(const QString &folder);

    /// Null while no workspace is open.
    Project *project() const { return m_project.get(); }
    Commands &commands() const { return *m_commands; }

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    void offerWorkspaceCommands();
    void askForNewWorkspace();
    void fillMenus();
    /// `locate` runs in the background and gives the folder, which it may create.
    void switchTo(const std::function<QString()> &locate);
    void tryOpening(const std::function<QString()> &locate);
    void adopt(const std::shared_ptr<Workspace> &workspace);
    /// Opens the same workspace afresh, on the same page.
    void reopen();
    void closeWorkspace();
    void showWelcome(const QString &title, const QString &explanation);
    /// Calls `proceed` once unsaved changes and runs have been dealt with, which may take a question.
    void leaveWorkspace(const std::function<void()> &proceed);
    void askForTrust(const FolderNotTrusted &doubt);
    void showAbout();

    Commands *m_commands;
    std::unique_ptr<Project> m_project;
    WorkspaceCommandHandler m_handlerFor;
    std::unique_ptr<CommandServer> m_server;
    QTimer m_retry;
    Workbench *m_workbench = nullptr;
    std::pair<QString, Item> m_pageToResume; ///< With its workspace's folder.
    bool m_mayClose = false;
    Request m_opening;
};

} // namespace rowcall
