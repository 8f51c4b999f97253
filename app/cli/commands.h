#pragma once

#include "app/cli/call.h"

namespace rowcall {

QList<Command> commands();

ExitStatus initCommand(const QCommandLineParser &options);

} // namespace rowcall
