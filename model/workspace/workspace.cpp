#include "model/workspace/workspace.h"

#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/job/job_json.h"
#include "model/notebook/companions.h"
#include "model/warehouse/local/local_warehouse.h"
#include "model/workspace/new_workspace.h"

namespace rowcall {
namespace {

/// Checks the settings, and gives the workspace's name.
QString readSettings(const QDir &folder)
{
    if (!Workspace::existsAt(folder.path())) {
        throw Error(Tr::tr("%1 is not a Rowcall workspace: it has no %2. “rowcall init” creates one.")
                        .arg(folder.path(), Workspace::settingsFile));
    }
    try {
        const JsonObject settings(parseJson(readTextFile(folder.filePath(Workspace::settingsFile)).toUtf8()));
        if (const qint64 format = settings.integer("format", Workspace::format); format > Workspace::format)
            throw Error(Tr::tr("The workspace has format %1, from a newer Rowcall. It is left as it is.")
                            .arg(format));
        settings.object("warehouses");
        return settings.text("name", folder.dirName());
    } catch (const Error &error) {
        throw error.within(Workspace::settingsFile);
    }
}

} // namespace

Workspace::Workspace(const QString &folder)
    : m_folder(QDir::cleanPath(QDir(folder).absolutePath()))
    , m_name(readSettings(m_folder))
    , m_lock(absolutePath(privateFolder))
    , m_servers(absolutePath(settingsFile))
    , m_history(absolutePath(privateFolder), [this](const QString &run) { return ledger().notesOf(run); })
    , m_engine(*this, m_history)
{
    QDir::setCurrent(m_folder.path());
}

Workspace::~Workspace() = default;

bool Workspace::existsAt(const QString &folder)
{
    return QDir(folder).exists(settingsFile);
}

QStringList Workspace::jobKeys() const
{
    QStringList keys;
    for (const QFileInfo &file :
         QDir(absolutePath("jobs")).entryInfoList({"*.json"}, QDir::Files | QDir::CaseSensitive))
        keys << file.completeBaseName();
    return keys;
}

QStringList Workspace::codePaths(const TaskKind &kind) const
{
    QStringList paths;
    for (const QString &path : filesUnder(absolutePath(kind.folder))) {
        if (kind.suffixes.contains('.' + QFileInfo(path).suffix()))
            paths << kind.folder + '/' + path;
    }
    return paths;
}

bool Workspace::hasJob(const QString &key) const
{
    return jobKeys().contains(key);
}

Job Workspace::loadJob(const QString &key) const
{
    if (!hasJob(key))
        throw Error(Tr::tr("There is no job %1: %2 does not exist.").arg(key, jobPathOf(key))
                    + didYouMean(key, jobKeys()));
    try {
        return jobFromJson(readText(jobPathOf(key)));
    } catch (const Error &error) {
        throw error.within(jobPathOf(key));
    }
}

QString Workspace::readText(const QString &path) const
{
    return readTextFile(absolutePath(path));
}

QString Workspace::codeFileOf(const QString &path) const
{
    const QString named = absolutePath(path);
    return path + withNotebookSuffix(named).sliced(named.size());
}

void Workspace::writeText(const QString &path, const QString &text)
{
    writeTextFile(absolutePath(path), text);
}

QMap<QString, Dialect> Workspace::dialects() const
{
    QMap<QString, Dialect> dialects{{localWarehouseId, Dialect::DuckDb}};
    for (const ServerSettings &server : m_servers.all()) {
        const ServerKind *kind = server.knownKind();
        dialects.insert(server.id, kind ? kind->dialect : Dialect::Standard);
    }
    return dialects;
}

Warehouse &Workspace::warehouse(const QString &id)
{
    if (id != localWarehouseId)
        return m_servers.warehouse(id);
    const std::lock_guard lock(m_warehouseMutex);
    if (!m_local) {
        ensureSamples(absolutePath(dataFolder));
        m_local = std::make_unique<LocalWarehouse>(absolutePath(dataFolder));
    }
    return *m_local;
}

QStringList Workspace::secretVariables() const
{
    QStringList names;
    for (const ServerSettings &server : m_servers.all())
        names << server.text(ServerSettings::variableKey);
    names.removeAll(QString());
    return names;
}

RunLedger &Workspace::ledger()
{
    return static_cast<LocalWarehouse &>(warehouse(localWarehouseId)).ledger();
}

void Workspace::deleteRuns(const QList<qint64> &ids)
{
    for (const RunSummary &run : m_history.deleteRuns(ids)) {
        if (run.status.state == State::Interrupted || !run.error.isEmpty())
            ledger().forget(run.uniqueKey(), true);
    }
}

} // namespace rowcall
