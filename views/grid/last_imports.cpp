#include "views/grid/last_imports.h"

#include "model/data/json.h"

#include <QFileInfo>
#include <QSettings>

namespace rowcall {

namespace {

constexpr auto lastImportsKey = "imports/last";
constexpr qsizetype rememberedImports = 200;

bool isImportOf(const QVariantMap &entry, const QString &workspaceFolder, const QString &path)
{
    return entry["workspace"] == workspaceFolder && entry["file"] == QFileInfo(path).fileName();
}

} // namespace

std::optional<LastImport> lastImportOf(const QString &workspaceFolder, const QString &path)
{
    QSet<QString> laterTables;
    for (const QVariant &stored : QSettings().value(lastImportsKey).toList()) {
        const QVariantMap entry = stored.toMap();
        const QString table = entry["warehouse"].toString() + ' ' + entry["table"].toString();
        if (!isImportOf(entry, workspaceFolder, path)) {
            if (entry["workspace"] == workspaceFolder)
                laterTables << table;
            continue;
        }
        // Appending the file that made a table would double it. Replacing would lose other files' rows.
        const bool isWholeTable = entry["created"].toBool() && !laterTables.contains(table);
        return LastImport{entry["warehouse"].toString(), entry["table"].toString(),
                          isWholeTable ? ImportMode::Replace : ImportMode(entry["mode"].toInt()),
                          entry["key"].toString(), JsonObject(parseJson(entry["options"].toByteArray()))};
    }
    return std::nullopt;
}

void rememberImport(const QString &workspaceFolder, const QString &path, const LastImport &import)
{
    QVariantList entries = QSettings().value(lastImportsKey).toList();
    entries.removeIf([&](const QVariant &entry) { return isImportOf(entry.toMap(), workspaceFolder, path); });
    entries.prepend(QVariantMap{{"workspace", workspaceFolder},
                                {"file", QFileInfo(path).fileName()},
                                {"warehouse", import.warehouse},
                                {"table", import.table},
                                {"mode", int(import.mode)},
                                {"key", import.key},
                                {"options", toJson(import.options.toValue())},
                                {"created", import.hasCreatedTable}});
    QSettings().setValue(lastImportsKey, entries.mid(0, rememberedImports));
}

} // namespace rowcall
