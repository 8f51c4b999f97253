#pragma once

#include "model/warehouse/markers/marker_resolver.h"
#include "model/warehouse/server/server_connection.h"

namespace rowcall {

/// Gives each occurrence of a marker its value for a server, by the marker policy.
class ServerMarkers
{
public:
    explicit ServerMarkers(Dialect dialect);

    ServerStatement bind(ServerConnection &connection, const Statement &statement, const Bindings &bindings,
                         const std::stop_token &stop);

    /// Drops what it has learned about statements, for when tables may have changed.
    void forget();

private:
    Dialect m_dialect;
    MarkerResolver m_resolver;
    QHash<QString, Fields> m_columnsByTable;
};

} // namespace rowcall
