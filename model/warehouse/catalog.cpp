#include "model/warehouse/catalog.h"

#include "model/data/error.h"

namespace rowcall {

std::optional<CatalogEntry> Catalog::find(const QStringList &name) const
{
    QList<QStringList> readings{name};
    if (name.size() == 1)
        readings = {{defaultCatalog, defaultSchema, name[0]}};
    else if (name.size() == 2)
        readings = {{defaultCatalog, name[0], name[1]}, {name[0], defaultSchema, name[1]}};

    // Where names without quotes are folded, "T" and t are two tables.
    const Qt::CaseSensitivity letterCase =
        names.folding == NameStyle::Kept ? Qt::CaseInsensitive : Qt::CaseSensitive;
    for (const QStringList &reading : std::as_const(readings)) {
        const QString wanted = quoteName(reading);
        for (const CatalogEntry &entry : entries) {
            if (entry.name.quoted().compare(wanted, letterCase) == 0)
                return entry;
        }
    }
    return std::nullopt;
}

TableName Catalog::resolve(const QStringList &name) const
{
    if (name.size() > 3)
        throw Error(Tr::tr("A table's name has up to three parts: catalog.schema.table."));
    if (const std::optional<CatalogEntry> existing = find(name))
        return existing->name;
    TableName table{name.size() == 3 ? name[0] : defaultCatalog, name.value(name.size() - 2, defaultSchema),
                    name.last()};
    const auto same = [](const QString &first, const QString &second) {
        return first.compare(second, Qt::CaseInsensitive) == 0;
    };
    for (const CatalogEntry &entry : entries) {
        if (name.size() == 2 && same(entry.name.catalog, name[0]))
            return {entry.name.catalog, defaultSchema, name[1]};
        if (same(entry.name.catalog, table.catalog))
            table.catalog = entry.name.catalog;
        if (entry.name.catalog == table.catalog && same(entry.name.schema, table.schema))
            table.schema = entry.name.schema;
    }
    return table;
}

} // namespace rowcall
