#pragma once

#include <QString>

#include <chrono>

namespace rowcall {

/// Whether the QLocalServer with this full name belongs to the user of this process.
bool isOwnLocalSocket(const QString &address);

/// Waits until a network socket has something to read, or has closed. False if `timeout` passes first.
bool waitUntilReadable(qintptr socket, std::chrono::milliseconds timeout);

} // namespace rowcall
