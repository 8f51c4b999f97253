#pragma once

#include "model/run/engine.h"
#include "model/workspace/folder_lock.h"
#include "model/workspace/server_directory.h"

#include <QDir>

namespace rowcall {

class LocalWarehouse;

/// An open workspace folder: the one way in for the window and the command line. Safe to use from any thread.
/// It makes its folder the process's working folder, since DuckDB resolves users' paths against that.
class Workspace final : public Environment
{
public:
    static constexpr auto settingsFile = "rowcall.json";
    static constexpr auto dataFolder = "data";
    static constexpr auto privateFolder = ".rowcall";
    static constexpr int format = 1;

    /// Throws if `folder` is not a workspace, or is of a newer format; throws FolderBusy if another Rowcall
    /// holds it.
    explicit Workspace(const QString &folder);
    ~Workspace() override;
    Q_DISABLE_COPY_MOVE(Workspace)

    static bool existsAt(const QString &folder);

    QString folder() const { return m_folder.path(); }
    const QString &name() const { return m_name; }
    QString absolutePath(const QString &path) const { return m_folder.absoluteFilePath(path); }

    QStringList jobKeys() const;
    /// Relative to the workspace, as in job files.
    QStringList codePaths(const TaskKind &kind) const;
    bool hasJob(const QString &key) const override;
    Job loadJob(const QString &key) const override;
    QString readText(const QString &path) const override;
    QString codeFileOf(const QString &path) const override;
    void writeText(const QString &path, const QString &text);

    QMap<QString, Dialect> dialects() const override;
    /// Opens the warehouse when it is first asked for.
    Warehouse &warehouse(const QString &id) override;

    QStringList secretVariables() const override;
    RunLedger &ledger() override;

    /// Deletes runs with their child runs, and gives the space back. Throws for a run that is going, or that
    /// is the child of one that stays.
    void deleteRuns(const QList<qint64> &ids);

    ServerDirectory &servers() { return m_servers; }
    FolderLock &lock() { return m_lock; }
    History &history() { return m_history; }
    Engine &engine() { return m_engine; }

private:
    QDir m_folder;
    QString m_name;
    FolderLock m_lock;
    std::mutex m_warehouseMutex;
    std::unique_ptr<LocalWarehouse> m_local;
    ServerDirectory m_servers;
    History m_history;
    Engine m_engine;
};

} // namespace rowcall
