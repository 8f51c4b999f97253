#pragma once

#include "model/warehouse/server/server_settings.h"

#include <QProcess>

namespace rowcall::test {

constexpr int startMilliseconds = 120'000;

/// A loopback port that nobody listens on.
int unusedPort();

/// So that a test that crashes leaves no server behind.
void endWithThisProcess(QProcess &process);
/// For a server that refuses to run as root. `folder` is its working folder, in which it may write.
void startUnprivileged(QProcess &process, const QString &folder, const QString &program,
                       const QStringList &arguments);
void endGroup(QProcess &process, int signal);

/// Runs a client to its end, and gives all that it has printed.
QString outputOf(const QString &program, const QStringList &arguments,
                 const QProcessEnvironment &environment);

ServerSettings settingsFrom(const QString &id, const NamedValues &members);
/// Without a `passwordVariable`, the settings name none.
ServerSettings odbcSettings(const QString &id, const QString &connection,
                            const QString &passwordVariable = {});

} // namespace rowcall::test
