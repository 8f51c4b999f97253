#include "model/warehouse/postgres/postgres_catalog.h"

namespace rowcall {
namespace {

enum CatalogField { Schema, Table, IsView, HasRowPlaces, Remark, ColumnName, ColumnType, IsKey, IsGenerated };

// A partition is reached through its parent. Places repeat among the children of a table.
constexpr auto postgresCatalogSql = R"(
    SELECT n.nspname, c.relname, c.relkind IN ('v', 'm'), c.relkind = 'r' AND NOT c.relhassubclass, d.description,
           a.attname, format_type(a.atttypid, a.atttypmod), a.attnum = ANY (k.conkey) AND (c.relkind = 'p' OR NOT c.relhassubclass),
           a.attidentity = 'a' OR a.attgenerated <> ''
    FROM pg_namespace n
    LEFT JOIN pg_class c ON c.relnamespace = n.oid AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
         AND (c.relname = $1 OR $1 = '' AND NOT c.relispartition) AND has_any_column_privilege(c.oid, 'SELECT')
    LEFT JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
    LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    WHERE n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' AND has_schema_privilege(n.oid, 'USAGE')
    ORDER BY n.oid, c.oid, a.attnum)";

} // namespace

Catalog readPostgresCatalog(PostgresLink &link, const QString &table, const std::stop_token &stop)
{
    PostgresResult result = link.run("SELECT current_database(), current_schema()", stop);
    const auto text = [&result](int row, int field) {
        return QString::fromUtf8(PQgetvalue(result.get(), row, field));
    };
    Catalog catalog{.defaultCatalog = text(0, 0), .defaultSchema = text(0, 1)};

    const QByteArray wanted = table.toUtf8();
    link.send([parameter = wanted.constData()](PGconn *connection) {
        return PQsendQueryParams(connection, postgresCatalogSql, 1, nullptr, &parameter, nullptr, nullptr, 0);
    });
    result = link.last(stop);
    for (int row = 0; row < PQntuples(result.get()); ++row) {
        const TableName name{catalog.defaultCatalog, text(row, Schema), text(row, Table)};
        if (catalog.entries.isEmpty() || catalog.entries.last().name != name) {
            catalog.entries.append({.name = name,
                                    .isView = text(row, IsView) == "t",
                                    .comment = text(row, Remark),
                                    .hasRowPlaces = text(row, HasRowPlaces) == "t"});
        }
        if (!text(row, ColumnName).isEmpty())
            catalog.entries.last().columns.append(
                {text(row, ColumnName), text(row, ColumnType), text(row, IsGenerated) == "t"});
        if (text(row, IsKey) == "t")
            catalog.entries.last().key << text(row, ColumnName);
    }
    return catalog;
}

} // namespace rowcall
