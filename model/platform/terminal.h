#pragma once

#include <QString>

#include <stop_token>

namespace rowcall {

bool inputIsTerminal();
bool outputIsTerminal();
bool errorIsTerminal();

/// Reads a line from the terminal without showing it. Gives nothing once `stop` is requested.
QString readHiddenLine(const std::stop_token &stop);

} // namespace rowcall
