#pragma once

#include "model/sql/marker_role.h"
#include "model/warehouse/server/server_connection.h"

#include <QHash>

namespace rowcall {

/// Gives each occurrence of a marker its value for a server. Text becomes the exact number or time that it
/// spells where one is wanted, and is refused where the server would round it or guess.
class ServerMarkers
{
public:
    explicit ServerMarkers(QTimeZone zone)
        : m_zone(std::move(zone))
    {
    }

    ServerStatement bind(ServerConnection &connection, const Statement &statement, const Bindings &bindings,
                         const std::stop_token &stop);

    /// Drops what it has learned about statements, for when tables may have changed.
    void forget() { m_known.clear(); }

private:
    struct Knowledge
    {
        Tokens tokens;
        QList<MarkerRole> roles;
        /// The server's answer depends on which markers are asked about, and on the kinds of the others.
        QHash<QString, QList<Type>> placesByTypes;
    };

    Knowledge &knowledgeOf(const Statement &statement);

    QTimeZone m_zone;
    QList<Knowledge> m_known;
};

} // namespace rowcall
