#pragma once

#include "model/warehouse/postgres/postgres_link.h"

namespace rowcall {

/// Whether something like PgBouncer stands between the link and the server.
bool isBehindPooler(PostgresLink &link, const std::stop_token &stop);

/// A pooler may give each transaction another of the server's sessions, and that session to other clients
/// afterwards. So all of `connection`'s work is done in transactions, each of which starts with `setUpSql`.
/// While there is session state, one follows the other without a gap. Such a session is never given back:
/// closing the connection in a transaction makes the pooler close it too.
std::unique_ptr<ServerConnection> throughPooler(std::unique_ptr<ServerConnection> connection,
                                                std::shared_ptr<PostgresLink> link, QByteArray setUpSql);

} // namespace rowcall
