#include "views/documents/open_documents.h"

namespace rowcall {

OpenDocuments::OpenDocuments(std::shared_ptr<Workspace> workspace, WorkspaceFiles &files)
    : m_workspace(std::move(workspace))
    , m_files(files)
    , m_drafts([this] { return m_workspace->absolutePath(QString(Workspace::privateFolder) + "/unsaved"); })
{
    connect(&files, &WorkspaceFiles::touched, this, [this] {
        for (const auto &[item, document] : m_documents) {
            if (auto *file = qobject_cast<FileDocument *>(document.get()))
                file->syncWithDisk();
        }
    });
}

OpenDocuments::~OpenDocuments()
{
    for (const auto &[item, document] : m_documents)
        m_drafts.forget(item);
}

std::unique_ptr<Document> OpenDocuments::create(const Item &item)
{
    if (item.kind == Item::Job)
        return std::make_unique<JobDocument>(*m_workspace, item.id);
    if (item.kind == Item::Table)
        return std::make_unique<TableDocument>(m_workspace, TableDocument::nameOf(item));
    return std::make_unique<CodeDocument>(*m_workspace, item);
}

Document &OpenDocuments::document(const Item &item)
{
    std::unique_ptr<Document> &document = m_documents[item];
    if (!document) {
        document = create(item);
        m_drafts.watch(*document);
        connect(document.get(), &Document::changed, this, [this, item] { emit changed(item); });
        connect(document.get(), &Document::stateChanged, this, [this, item] { emit stateChanged(item); });
        if (const auto *file = qobject_cast<const FileDocument *>(document.get()))
            m_files.watch(file->path());
    }
    return *document;
}

bool OpenDocuments::isModified(const Item &item) const
{
    const auto found = m_documents.find(item);
    return found != m_documents.end() && found->second && found->second->isModified();
}

QList<Document *> OpenDocuments::modified() const
{
    QList<Document *> documents;
    for (const auto &[item, document] : m_documents) {
        if (isModified(item))
            documents << document.get();
    }
    return documents;
}

QList<Document *> OpenDocuments::unsavedPartsOf(const QString &jobKey)
{
    QList<Item> used{{Item::Job, jobKey}};
    QString code;
    for (qsizetype i = 0; i < used.size(); ++i) {
        if (used[i].kind != Item::Job) {
            code += this->code(used[i]).text();
            continue;
        }
        for (const Task &task : job(used[i].id).job().tasks) {
            if (const Item item = itemRunBy(*m_workspace, task);
                item.kind != Item::None && !used.contains(item))
                used << item;
        }
    }
    // What code refers to is known only by its name. In doubt it is saved.
    QList<Document *> unsaved = modified();
    unsaved.removeIf([&](const Document *document) {
        const Item &item = document->item();
        const QString name = item.kind == Item::Table ? TableDocument::nameOf(item).table
                                                      : QFileInfo(item.id).completeBaseName();
        const bool mayBeNamed = item.kind == Item::Table || item.kind == Item::Notebook;
        return !used.contains(item) && !(mayBeNamed && code.contains(name, Qt::CaseInsensitive));
    });
    return unsaved;
}

void OpenDocuments::save(QList<Document *> documents, const std::function<void()> &done)
{
    if (documents.isEmpty()) {
        done();
        return;
    }
    Document *first = documents.takeFirst();
    first->save([this, first, documents, done](bool succeeded) {
        if (succeeded)
            save(documents, done);
        else
            emit saveFailed(first->item());
    });
}

void OpenDocuments::stopSaving()
{
    for (const auto &[item, document] : m_documents)
        document->stopSaving();
}

void OpenDocuments::close(Item item)
{
    emit closing(item);
    m_drafts.forget(item);
    m_documents.erase(item);
}

QList<Document *> OpenDocuments::recoverDrafts()
{
    QList<Document *> recovered;
    for (const auto &[item, draft] : m_drafts.leftovers()) {
        try {
            document(item).restore(draft);
            if (isModified(item))
                recovered << &document(item);
        } catch (const Error &error) {
            emit recoveryFailed(
                tr("The unsaved changes to %1 cannot be recovered. %2").arg(item.id, error.message()));
        }
    }
    return recovered;
}

std::function<JobSnapshot()> OpenDocuments::snapshotter(const QString &jobKey)
{
    QHash<QString, QString> unsavedCode;
    for (const Document *document : modified()) {
        if (const auto *code = qobject_cast<const CodeDocument *>(document))
            unsavedCode.insert(code->path(), code->text());
    }
    return [workspace = m_workspace, jobKey, edited = job(jobKey).job(), unsavedCode] {
        return workspace->snapshot(jobKey, edited, unsavedCode);
    };
}

} // namespace rowcall
