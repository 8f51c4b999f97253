#pragma once

#include <QString>

#include <stop_token>

/// The system's store for secrets. The calls block, and are for any thread but the window's.
namespace rowcall::keychain {

/// Nothing if there is no such entry, or no keychain.
QString read(const QString &key, const std::stop_token &stop);
/// False if there is no keychain that takes it.
bool write(const QString &key, const QString &secret, const std::stop_token &stop);
void remove(const QString &key, const std::stop_token &stop);

} // namespace rowcall::keychain
