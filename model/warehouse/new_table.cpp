#include "model/warehouse/new_table.h"

namespace rowcall {

QString columnDefinitions(const Fields &columns)
{
    QStringList definitions;
    for (const Field &column : columns)
        definitions << quoteName(column.name) + ' ' + column.type.sqlName();
    return definitions.join(", ");
}

void createTable(Session &session, const TableName &table, const Fields &columns)
{
    session.query("CREATE SCHEMA IF NOT EXISTS " + quoteName(QStringList{table.catalog, table.schema})
                  + "; CREATE TABLE " + table.quoted() + " (" + columnDefinitions(columns) + ')');
}

void saveAsNewTable(Warehouse &warehouse, const TableName &table, const RowSet &rows)
{
    const std::unique_ptr<Session> session = warehouse.openSession();
    const auto create = [&] {
        createTable(*session, table, rows.columns());
        session->append(table, rows, {});
    };
    session->transact(create, {});
}

} // namespace rowcall
