#include "views/documents/project.h"

namespace rowcall {

Project::Project(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
    , m_drafts([this] { return m_workspace->absolutePath(QString(Workspace::privateFolder) + "/unsaved"); })
    , m_servers(m_workspace->servers())
{
    // Editors write a file in several steps.
    m_fileTimer.setSingleShot(true);
    m_fileTimer.setInterval(100);
    connect(&m_fileTimer, &QTimer::timeout, this, &Project::refreshFiles);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_fileTimer, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_fileTimer, qOverload<>(&QTimer::start));
    connect(&m_workspace->history(), &History::runChanged, this, [this](const RunRecord &run) {
        emit runChanged(run);
        if (!isActive(run.summary.status.state) && run.summary.parentId == 0)
            refreshData();
    });
    connect(&m_servers, &ServerCatalogs::changed, this, &Project::catalogChanged);
    connect(&m_servers, &ServerCatalogs::failed, this, &Project::failed);
    m_workspace->history().prepareForRun();
    refreshFiles();
    refreshData();
}

Project::~Project()
{
    m_closing.request_stop();
    m_catalogRequest.drop();
    m_servers.dropRequests();
    for (const auto &[item, document] : m_documents)
        document->stopSaving();
    m_workspace->engine().cancelAll();
    backgroundPool().waitForDone();
    for (const auto &[item, document] : m_documents)
        m_drafts.forget(item);
}

const Catalog &Project::catalog(const QString &warehouse) const
{
    return warehouse == localWarehouseId ? m_catalog : m_servers.stateOf(warehouse).catalog;
}

QStringList Project::warehouseIds() const
{
    QStringList ids{localWarehouseId};
    for (const ServerSettings &server : m_servers.all())
        ids << server.id;
    return ids;
}

Dialect Project::dialectOf(const QString &warehouse) const
{
    const auto server = std::ranges::find(m_servers.all(), warehouse, &ServerSettings::id);
    return server == m_servers.all().end() ? Dialect::DuckDb : server->dialect();
}

std::unique_ptr<Document> Project::createDocument(const Item &item)
{
    if (item.kind == Item::Job)
        return std::make_unique<JobDocument>(*m_workspace, item.id);
    if (item.kind != Item::Table)
        return std::make_unique<CodeDocument>(*m_workspace, item);
    auto table = std::make_unique<TableDocument>(*m_workspace, TableDocument::nameOf(item));
    connect(table.get(), &TableDocument::saved, this, &Project::refreshData);
    connect(table.get(), &TableDocument::outdated, this, &Project::refreshData);
    return table;
}

Document &Project::document(const Item &item)
{
    std::unique_ptr<Document> &document = m_documents[item];
    if (!document) {
        document = createDocument(item);
        m_drafts.watch(*document);
        connect(document.get(), &Document::changed, this, [this, item] { emit documentChanged(item); });
        connect(document.get(), &Document::stateChanged, this,
                [this, item] { emit documentStateChanged(item); });
        if (!m_fileTimer.isActive())
            m_fileTimer.start();
    }
    return *document;
}

Item Project::itemOf(const Task &task) const
{
    if (task.path.isEmpty() || !task.type->hasPath())
        return {};
    if (task.runsJob())
        return {Item::Job, task.path};
    return {task.type->has(TaskType::RunsSql) ? Item::Query : Item::Notebook,
            m_workspace->codeFileOf(task.path)};
}

const TaskType &Project::taskTypeOf(Item::Kind kind)
{
    return kind == Item::Job     ? TaskType::runJob()
           : kind == Item::Query ? TaskType::sql()
                                 : TaskType::notebook();
}

bool Project::isModified(const Item &item) const
{
    const auto found = m_documents.find(item);
    return found != m_documents.end() && found->second && found->second->isModified();
}

QList<Document *> Project::modifiedDocuments() const
{
    QList<Document *> modified;
    for (const auto &[item, document] : m_documents) {
        if (isModified(item))
            modified << document.get();
    }
    return modified;
}

QList<Document *> Project::unsavedPartsOf(const QString &jobKey)
{
    QList<Item> used{{Item::Job, jobKey}};
    QString code;
    for (qsizetype i = 0; i < used.size(); ++i) {
        if (used[i].kind != Item::Job) {
            code += this->code(used[i]).text();
            continue;
        }
        for (const Task &task : job(used[i].id).job().tasks) {
            if (const Item item = itemOf(task); item.kind != Item::None && !used.contains(item))
                used << item;
        }
    }
    // What code refers to is known only by its name. In doubt it is saved.
    QList<Document *> unsaved = modifiedDocuments();
    unsaved.removeIf([&](const Document *document) {
        const Item &item = document->item();
        const QString name = item.kind == Item::Table ? TableDocument::nameOf(item).table
                                                      : QFileInfo(item.id).completeBaseName();
        const bool mayBeNamed = item.kind == Item::Table || item.kind == Item::Notebook;
        return !used.contains(item) && !(mayBeNamed && code.contains(name, Qt::CaseInsensitive));
    });
    return unsaved;
}

void Project::save(QList<Document *> documents, const std::function<void()> &done)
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
            emit showRequested(first->item());
    });
}

void Project::close(Item closing)
{
    emit documentClosing(closing);
    m_drafts.forget(closing);
    m_documents.erase(closing);
}

QList<Document *> Project::recoverDrafts()
{
    QList<Document *> recovered;
    for (const auto &[item, draft] : m_drafts.leftovers()) {
        try {
            document(item).restore(draft);
            if (isModified(item))
                recovered << &document(item);
        } catch (const Error &error) {
            emit failed(
                tr("The unsaved changes to %1 cannot be recovered. %2").arg(item.id, error.message()));
        }
    }
    return recovered;
}

std::function<JobSnapshot()> Project::snapshotter(const QString &jobKey)
{
    QHash<QString, QString> unsavedCode;
    for (const Document *document : modifiedDocuments()) {
        if (const auto *code = qobject_cast<const CodeDocument *>(document))
            unsavedCode.insert(code->path(), code->text());
    }
    return [&workspace = *m_workspace, jobKey, edited = job(jobKey).job(), unsavedCode] {
        return workspace.snapshot(jobKey, edited, unsavedCode);
    };
}

void Project::refreshFiles()
{
    const auto before = std::pair(m_jobKeys, m_codePaths);
    m_jobKeys = m_workspace->jobKeys();
    for (const TaskType *kind : TaskType::all()) {
        if (kind->hasCode())
            m_codePaths[kind->field] = m_workspace->codePaths(*kind);
    }
    for (const auto &[item, document] : m_documents) {
        if (auto *file = qobject_cast<FileDocument *>(document.get()))
            file->syncWithDisk();
    }
    watchFiles();
    const bool serversChanged = m_servers.readSettings();
    if (serversChanged || before != std::pair(m_jobKeys, m_codePaths))
        emit filesChanged();
    if (serversChanged)
        emit dataChanged();
}

void Project::watchFiles()
{
    QStringList paths{".", "jobs", Workspace::settingsFile};
    for (const TaskType *kind : TaskType::all()) {
        paths << kind->folder;
        for (const QString &path : codePaths(*kind))
            paths << QFileInfo(path).path();
    }
    for (const auto &[item, document] : m_documents) {
        if (const auto *file = qobject_cast<const FileDocument *>(document.get()))
            paths << file->path();
    }
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    paths.removeDuplicates();
    for (const QString &path : std::as_const(paths)) {
        const QString absolute = QDir::cleanPath(m_workspace->absolutePath(path));
        if (!watched.contains(absolute) && QFileInfo::exists(absolute))
            m_watcher.addPath(absolute);
    }
}

void Project::refreshData()
{
    m_catalogRequest.start(
        [&workspace = *m_workspace](const std::stop_token &stop) {
            return workspace.warehouse(localWarehouseId).catalog(stop);
        },
        [this](const Catalog &catalog) {
            if (std::exchange(m_catalog, catalog) != catalog)
                emit catalogChanged();
        },
        reporter());
    m_servers.refreshChanged();
    emit dataChanged();
}

ErrorHandler Project::reporter()
{
    return [this](const Error &error) { emit failed(error.message()); };
}

} // namespace rowcall
