#pragma once

#include "model/warehouse/server/server_connection.h"

#include <QHash>

namespace rowcall {

/// Gives each occurrence of a marker its value for a server. Text becomes the exact number that it spells
/// where a number is wanted, and a fraction is refused where the server would round it to a whole number.
class ServerMarkers
{
public:
    ServerStatement bind(ServerConnection &connection, const Statement &statement, const Bindings &bindings,
                         const std::stop_token &stop);

    /// Drops what it has learned about statements, for when tables may have changed.
    void forget() { m_places.clear(); }

private:
    QHash<QString, QList<MarkerPlace>> m_places;
};

} // namespace rowcall
