#pragma once

#include "app/cli/call.h"
#include "model/commands/command_protocol.h"

namespace rowcall {

/// Runs a command on its workspace: in this process if the workspace is free, and otherwise in the one that
/// holds it. `serve` carries out the commands that other processes send meanwhile.
ExitStatus runOnWorkspace(const Command &command, const QCommandLineParser &options, const Caller &caller,
                          const WorkspaceCommandHandler &serve);

} // namespace rowcall
