#include "model/table/import/import_source.h"

#include "model/data/wording.h"
#include "model/table/import/sheet_source.h"
#include "model/table/import/typed_source.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rowcall {

QStringList importSuffixes()
{
    return {"csv", "tsv", "txt", "xlsx", "parquet", "json", "jsonl", "ndjson"};
}

std::shared_ptr<const ImportSource> openImport(const QString &path, const ImportOptions &options,
                                               const Fields &target, Warehouse &local,
                                               const std::stop_token &stop)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!QFileInfo(path).isFile())
        throw Error(Tr::tr("The file does not exist."));
    if (suffix == "xls" || suffix == "ods" || suffix == "xlsb")
        throw Error(Tr::tr("Rowcall reads workbooks as .xlsx. Save this one in that format."));
    if (suffix == "parquet")
        return openParquet(path, options, target, local);
    if (suffix.contains("json"))
        return openJson(path, options, target);
    return openSheet(path, options, target, stop);
}

Fields matchColumns(const QStringList &names, const Fields &target)
{
    Fields matched;
    QStringList unknown;
    for (const QString &name : names) {
        auto column = std::ranges::find(target, name.toLower(),
                                        [](const Field &field) { return field.name.toLower(); });
        if (column == target.end())
            column = std::ranges::find(target, comparableName(name),
                                       [](const Field &field) { return comparableName(field.name); });
        if (column == target.end())
            unknown << name;
        else if (matched.contains(*column))
            throw Error(Tr::tr("Two of the file's columns are for the table's column %1.").arg(column->name));
        else
            matched << *column;
    }
    if (!unknown.isEmpty()) {
        throw Error(Tr::tr("The table has no column for: %1. Its columns are: %2.")
                        .arg(abridged(unknown.join(", "), 300), abridged(namesOf(target).join(", "), 300)));
    }
    return matched;
}

QString literalFilePattern(const QString &path)
{
    return QFileInfo(path).absoluteFilePath().replace(QRegularExpression(R"(([*?[]))"), R"([\1])");
}

} // namespace rowcall
