#pragma once

#include "model/workspace/workspace.h"
#include "views/documents/code_document.h"
#include "views/documents/draft_keeper.h"
#include "views/documents/job_document.h"
#include "views/documents/server_catalogs.h"
#include "views/documents/table_document.h"
#include "views/support/background.h"

#include <QFileSystemWatcher>

namespace rowcall {

/// A workspace as the window sees it: its open documents, its catalog, and news of changes to either.
class Project final : public QObject
{
    Q_OBJECT

public:
    explicit Project(std::shared_ptr<Workspace> workspace);
    /// Waits for the window's background work, which its owners have asked to stop by then.
    ~Project() override;

    Workspace &workspace() { return *m_workspace; }
    const Catalog &catalog(const QString &warehouse = localWarehouseId) const;
    ServerCatalogs &servers() { return m_servers; }
    /// The local one first.
    QStringList warehouseIds() const;
    Dialect dialectOf(const QString &warehouse) const;
    const QStringList &jobKeys() const { return m_jobKeys; }
    QStringList codePaths(const TaskType &kind) const { return m_codePaths.value(kind.field); }

    /// These open the document if it is not open.
    Document &document(const Item &item);
    JobDocument &job(const QString &key) { return static_cast<JobDocument &>(document({Item::Job, key})); }
    CodeDocument &code(const Item &item) { return static_cast<CodeDocument &>(document(item)); }
    TableDocument &table(const TableName &name)
    {
        return static_cast<TableDocument &>(document(TableDocument::itemFor(name)));
    }
    /// What a task runs, and the kind of task that runs an item.
    Item itemOf(const Task &task) const;
    static const TaskType &taskTypeOf(Item::Kind kind);

    bool isModified(const Item &item) const;
    QList<Document *> modifiedDocuments() const;
    /// The modified documents that a run of `job` would use.
    QList<Document *> unsavedPartsOf(const QString &jobKey);
    /// Saves one after another. If one fails, that one is shown and `done` is not called.
    void save(QList<Document *> documents, const std::function<void()> &done);
    /// Drops a document with its unsaved changes, for a file that has gone.
    /// By value, because the item often belongs to the document that goes.
    void close(Item closing);
    /// Opens the unsaved changes that a crash left, and gives their documents.
    QList<Document *> recoverDrafts();

    /// A function for any thread that gives the job with its code, as the window has them now, saved or not.
    std::function<JobSnapshot()> snapshotter(const QString &jobKey);

    /// Looks at the folder again.
    void refreshFiles();
    /// Tells all that show warehouse data to read it again.
    void refreshData();
    /// Shows the message of work that has no better place for it.
    ErrorHandler reporter();
    /// For long work that belongs to no page.
    std::stop_token closing() const { return m_closing.get_token(); }
    /// Keeps `thing` until all background work has ended.
    void keepUntilClosed(std::shared_ptr<void> thing) { m_kept.push_back(std::move(thing)); }

signals:
    void filesChanged();
    void catalogChanged();
    void dataChanged();
    void documentChanged(const rowcall::Item &item);
    void documentStateChanged(const rowcall::Item &item);
    void documentClosing(const rowcall::Item &item);
    void runChanged(const rowcall::RunRecord &run);
    /// Runs have changed other than by running.
    void historyChanged();
    void showRequested(const rowcall::Item &item);
    void runShowRequested(const QString &jobKey, qint64 runId);
    void lineShowRequested(const rowcall::Item &item, int line, int cell);
    void informed(const QString &message);
    /// An empty message withdraws the last one.
    void failed(const QString &message);

private:
    std::unique_ptr<Document> createDocument(const Item &item);
    void watchFiles();

    std::shared_ptr<Workspace> m_workspace;
    std::stop_source m_closing;
    std::vector<std::shared_ptr<void>> m_kept;
    DraftKeeper m_drafts;
    std::map<Item, std::unique_ptr<Document>> m_documents;
    QStringList m_jobKeys;
    QHash<QString, QStringList> m_codePaths;
    Catalog m_catalog;
    Request m_catalogRequest;
    ServerCatalogs m_servers;
    QFileSystemWatcher m_watcher;
    QTimer m_fileTimer;
};

} // namespace rowcall
