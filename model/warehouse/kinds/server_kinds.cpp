#include "model/warehouse/odbc/odbc_kind.h"
#include "model/warehouse/postgres/postgres_connection.h"
#include "model/warehouse/spark/spark_connection.h"

namespace rowcall {

// The one place that knows every driver, so that server/ knows none.
const QList<ServerKind> &ServerKind::all()
{
    static const QList<ServerKind> kinds{postgresKind(), odbcKind(), sparkKind()};
    return kinds;
}

} // namespace rowcall
