#pragma once

#include "model/commands/command_protocol.h"

#include <QStringList>

#include <optional>

namespace rowcall {

/// Whether the arguments ask for the window, and if so for which folder. An empty one means the last used.
std::optional<QString> folderForWindow(const QStringList &arguments);

/// Carries out any other call, and gives its exit status. Needs a QCoreApplication.
int runCommandLine(const QStringList &given);

/// Carries out, on `workspace`, the calls that other processes send.
CommandHandler handlerFor(Workspace &workspace);

} // namespace rowcall
