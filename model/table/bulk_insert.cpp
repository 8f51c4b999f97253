#include "model/table/bulk_insert.h"

#include "model/table/table_saver.h"

namespace rowcall {

void stageRows(Session &session, const QString &name, const RowStream &rows, const std::stop_token &stop)
{
    QStringList definitions;
    for (const Field &column : rows.columns)
        definitions << quoteName(column.name) + ' ' + column.type.sqlName();
    session.query("CREATE OR REPLACE TEMP TABLE " + quoteName(name) + " (" + definitions.join(", ") + ')');
    rows.read([&](const RowSet &page) { session.append({"temp", "main", name}, page); }, stop);
}

void saveAsNewTable(Warehouse &warehouse, const TableName &table, const RowSet &rows)
{
    const std::unique_ptr<Session> session = warehouse.openSession();
    session->query("BEGIN");
    createTable(*session, table, rows.columns());
    session->append(table, rows);
    session->query("COMMIT");
}

} // namespace rowcall
