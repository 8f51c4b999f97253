#include "tests/support/server_process.h"

#include <QFile>
#include <QTcpServer>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace rowcall::test {

int unusedPort()
{
    QTcpServer listener;
    listener.listen(QHostAddress::LocalHost);
    return listener.serverPort();
}

void endWithThisProcess(QProcess &process)
{
    process.setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
}

void startUnprivileged(QProcess &process, const QString &folder, const QString &program,
                       const QStringList &arguments)
{
    QFile::setPermissions(folder, QFile::Permissions(0x7777));
    process.setWorkingDirectory(folder);
    endWithThisProcess(process);
    if (geteuid() == 0)
        process.start("setpriv", QStringList{"--reuid=nobody", "--pdeathsig=QUIT", program} + arguments);
    else
        process.start(program, arguments);
}

void endGroup(QProcess &process, int signal)
{
    if (process.state() != QProcess::NotRunning) {
        kill(-int(process.processId()), signal);
        process.waitForFinished();
    }
}

QString outputOf(const QString &program, const QStringList &arguments, const QProcessEnvironment &environment)
{
    QProcess client;
    client.setProcessEnvironment(environment);
    client.setProcessChannelMode(QProcess::MergedChannels);
    client.start(program, arguments);
    client.waitForFinished(startMilliseconds);
    return QString::fromUtf8(client.readAll()).trimmed();
}

ServerSettings settingsFrom(const QString &id, const NamedValues &members)
{
    return {id, JsonObject(Value::record(members))};
}

ServerSettings odbcSettings(const QString &id, const QString &connection, const QString &passwordVariable)
{
    ServerSettings settings =
        settingsFrom(id, {{"type", Value::text("odbc")}, {"connection", Value::text(connection)}});
    if (!passwordVariable.isEmpty())
        settings.json.setText(ServerSettings::variableKey, passwordVariable);
    return settings;
}

} // namespace rowcall::test
