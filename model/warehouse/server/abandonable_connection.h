#pragma once

#include "model/warehouse/server/server_connection.h"

namespace rowcall {

/// For a driver whose calls block for as long as its server is silent. They are made on another thread, and
/// one that outlasts a stop request is left there with its connection.
std::unique_ptr<ServerConnection> abandonable(std::shared_ptr<ServerConnection> connection);

} // namespace rowcall
