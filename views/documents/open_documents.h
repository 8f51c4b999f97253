#pragma once

#include "views/documents/code_document.h"
#include "views/documents/draft_keeper.h"
#include "views/documents/job_document.h"
#include "views/documents/table_document.h"
#include "views/documents/workspace_files.h"

#include <map>

namespace rowcall {

/// The documents that the window has opened, with their unsaved changes.
class OpenDocuments final : public QObject
{
    Q_OBJECT

public:
    OpenDocuments(std::shared_ptr<Workspace> workspace, WorkspaceFiles &files);
    /// Unsaved changes are given up.
    ~OpenDocuments() override;

    /// These open the document if it is not open.
    Document &document(const Item &item);
    FileDocument &file(const Item &item) { return static_cast<FileDocument &>(document(item)); }
    JobDocument &job(const QString &key) { return static_cast<JobDocument &>(document({Item::Job, key})); }
    CodeDocument &code(const Item &item) { return static_cast<CodeDocument &>(document(item)); }
    TableDocument &table(const TableName &name)
    {
        return static_cast<TableDocument &>(document(TableDocument::itemFor(name)));
    }

    bool isModified(const Item &item) const;
    QList<Document *> modified() const;
    /// The modified documents that a run of the job would use.
    QList<Document *> unsavedPartsOf(const QString &jobKey);
    /// A function for any thread that gives the job with its code, as the window has them now, saved or not.
    std::function<JobSnapshot()> snapshotter(const QString &jobKey);

    /// Saves one after another. If one fails, `done` is not called.
    void save(QList<Document *> documents, const std::function<void()> &done);
    void stopSaving();
    /// Drops a document with its unsaved changes, for a file that has gone.
    /// By value, because the item often belongs to the document that goes.
    void close(Item item);
    /// Opens the unsaved changes that a crash left, and gives their documents.
    QList<Document *> recoverDrafts();

signals:
    void changed(const rowcall::Item &item);
    void stateChanged(const rowcall::Item &item);
    void closing(const rowcall::Item &item);
    /// The document shows the reason.
    void saveFailed(const rowcall::Item &item);
    void recoveryFailed(const QString &message);

private:
    std::unique_ptr<Document> create(const Item &item);

    std::shared_ptr<Workspace> m_workspace;
    WorkspaceFiles &m_files;
    DraftKeeper m_drafts;
    std::map<Item, std::unique_ptr<Document>> m_documents;
};

} // namespace rowcall
