#include "model/warehouse/catalog.h"

namespace rowcall {

std::optional<CatalogEntry> Catalog::find(const QStringList &name) const
{
    QList<QStringList> readings{name};
    if (name.size() == 1)
        readings = {{defaultCatalog, defaultSchema, name[0]}};
    else if (name.size() == 2)
        readings = {{defaultCatalog, name[0], name[1]}, {name[0], defaultSchema, name[1]}};

    for (const QStringList &reading : std::as_const(readings)) {
        const QString wanted = quoteName(reading);
        for (const CatalogEntry &entry : entries) {
            if (entry.name.quoted().compare(wanted, Qt::CaseInsensitive) == 0)
                return entry;
        }
    }
    return std::nullopt;
}

} // namespace rowcall
