#pragma once

#include "model/sql/names.h"

#include <optional>

namespace rowcall {

struct CatalogColumn
{
    QString name;
    QString typeName;
    bool isGenerated = false; ///< The server takes no value for it.

    bool operator==(const CatalogColumn &) const = default;
};

/// A table or view. With no table in its name it stands for an empty schema, with no schema for an empty
/// catalog.
struct CatalogEntry
{
    TableName name;
    bool isView = false;
    QList<CatalogColumn> columns;
    QString comment;
    /// On a server, the columns whose values tell its rows apart. Filled in only by Warehouse::findTable().
    QStringList key;
    /// Whether its rows can be told apart by PostgreSQL's ctid, which serves where there is no key.
    bool hasRowPlaces = false;

    bool operator==(const CatalogEntry &) const = default;
};

/// What a warehouse holds, sorted by name with the default catalog first.
struct Catalog
{
    QString defaultCatalog;
    QString defaultSchema;
    QList<CatalogEntry> entries;
    NameStyle names;

    /// The table or view that a name of one to three parts means in a new session.
    std::optional<CatalogEntry> find(const QStringList &name) const;

    /// Like find(), but for a table that may not exist yet.
    TableName resolve(const QStringList &name) const;

    bool operator==(const Catalog &) const = default;
};

} // namespace rowcall
