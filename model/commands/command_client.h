#pragma once

#include "model/commands/command_protocol.h"

namespace rowcall {

/// Has the Rowcall at `address` carry out a command, and gives its exit status. Gives nothing if the command
/// was not taken, and throws if the other side ended part way.
std::optional<int> sendCommand(const QString &address, const QVariantMap &request, const StreamWriter &write,
                               const std::stop_token &stop);

} // namespace rowcall
