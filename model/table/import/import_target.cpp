#include "model/table/import/import_target.h"

namespace rowcall {

namespace {

/// Of DuckDB's types, only these hold less than Rowcall's type for them says.
QList<CatalogColumn> coarseTimestampsAmong(const QList<CatalogColumn> &columns)
{
    QList<CatalogColumn> coarse;
    for (const CatalogColumn &column : columns) {
        if (const QString type = column.typeName.toLower(); type == "timestamp_s" || type == "timestamp_ms")
            coarse.append({column.name, type == "timestamp_s" ? "timestamp(0)" : "timestamp(3)"});
    }
    return coarse;
}

} // namespace

QStringList importModeWords()
{
    return {"append", "replace", "update"};
}

ImportTarget ImportTarget::named(const QString &name, Warehouse &warehouse, const std::stop_token &stop)
{
    ImportTarget target = located(name, warehouse, stop);
    target.columns = warehouse.openSession()->storedColumnsOf(target.table, stop).value_or(Fields());
    return target;
}

ImportTarget ImportTarget::located(const QString &name, Warehouse &warehouse, const std::stop_token &stop)
{
    if (warehouse.dialect() == Dialect::Spark)
        throw Error(
            Tr::tr("Spark has no transactions, so rows could not be added all or nothing. Use SQL there."));
    ImportTarget target{.dialect = warehouse.dialect(), .names = warehouse.nameStyle(stop)};
    const QStringList parts = parseName(name, target.names.folding);
    if (const std::optional<CatalogEntry> existing = warehouse.findTable(parts, stop)) {
        if (existing->isView)
            throw Error(Tr::tr("%1 is a view, which has no rows of its own.").arg(name));
        target.table = existing->name;
        target.declared = target.isLocal() ? coarseTimestampsAmong(existing->columns) : existing->columns;
        return target;
    }
    const Catalog catalog = warehouse.catalog(stop);
    target.table = catalog.resolve(parts);
    target.hasSchema =
        target.table.schema == catalog.defaultSchema
        || std::ranges::any_of(catalog.entries, [&target](const CatalogEntry &entry) {
               return entry.name.catalog == target.table.catalog && entry.name.schema == target.table.schema;
           });
    if (!target.hasSchema && catalog.defaultSchema.isEmpty())
        throw Error(Tr::tr("This database has no schemas. Call the table %1.").arg(target.table.table));
    return target;
}

} // namespace rowcall
