#include "model/table/row_staging.h"

#include "model/warehouse/new_table.h"

namespace rowcall {

void stageRows(Session &session, const QString &name, const RowStream &rows, const std::stop_token &stop)
{
    session.query("CREATE OR REPLACE TEMP TABLE " + quoteName(name) + " (" + columnDefinitions(rows.columns)
                  + ')');
    rows.read([&](const RowSet &page) { session.append({"temp", "main", name}, page, stop); }, stop);
}

} // namespace rowcall
