#include "tests/support/program.h"

#include "tests/support/servers.h"

#include <QJsonArray>
#include <QJsonObject>

namespace rowcall::test {

QString Answer::iterations(const char *member) const
{
    QStringList words;
    for (const QJsonValue iteration : json()["tasks"][1]["iterations"].toArray())
        words << iteration[member].toVariant().toString();
    return words.join(' ');
}

void launchIn(const QString &folder, QProcess &process, const QStringList &arguments, const QString &program)
{
    QProcessEnvironment environment;
    for (const char *name : {"ROWCALL_PYTHON", "DBUS_SESSION_BUS_ADDRESS", "LSAN_OPTIONS", "LOCPATH",
                             "LC_NUMERIC", "TZ", "ROWCALL_TEST_MAIL_PASSWORD"})
        environment.insert(name, qEnvironmentVariable(name));

    environment.insert(PostgresServer::passwordVariable, PostgresServer::password);
    environment.insert("LANG", "C");
    environment.insert("HOME", folder);
    // A killed program leaves its socket behind.
    environment.insert("TMPDIR", folder);
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
}

Answer finish(QProcess &process)
{
    process.waitForFinished(60'000);
    return {process.state() == QProcess::NotRunning ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Answer callIn(const QString &folder, const QStringList &arguments)
{
    QProcess process;
    launchIn(folder, process, arguments);
    return finish(process);
}

} // namespace rowcall::test
