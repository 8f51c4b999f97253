#include "model/table/bulk_insert.h"

namespace rowcall {

void stageRows(Session &session, const QString &name, const RowStream &rows, const std::stop_token &stop)
{
    QStringList definitions;
    for (const Field &column : rows.columns)
        definitions << quoteName(column.name) + ' ' + column.type.sqlName();
    session.query("CREATE OR REPLACE TEMP TABLE " + quoteName(name) + " (" + definitions.join(", ") + ')');
    rows.read([&](const RowSet &page) { session.append({"temp", "main", name}, page); }, stop);
}

} // namespace rowcall
