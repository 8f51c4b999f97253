#pragma once

#include "model/warehouse/server/server_connection.h"

namespace rowcall {

/// For a driver that wants each connection made, used and closed by one thread, and whose calls block for as
/// long as its server is silent. A call that outlasts a stop request is left to that thread with its
/// connection. `connect` runs there, so it has to own what it uses.
std::unique_ptr<ServerConnection>
connectOnOwnThread(std::function<std::unique_ptr<ServerConnection>()> connect, const std::stop_token &stop);

} // namespace rowcall
