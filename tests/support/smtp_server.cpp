#include "tests/support/smtp_server.h"

#include "model/data/files.h"
#include "tests/support/server_process.h"

namespace rowcall::test {

SmtpServer::SmtpServer(const QString &security)
{
    const QString certificate = m_folder.filePath("server.crt");
    outputOf("openssl",
             {"req", "-x509", "-noenc", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj",
              "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
              m_folder.filePath("server.key"), "-out", certificate},
             QProcessEnvironment::systemEnvironment());
    const QString port = QString::number(unusedPort());
    endWithThisProcess(m_process);
    m_process.start(qEnvironmentVariable("ROWCALL_PYTHON"),
                    {ROWCALL_FIXTURES "/smtp_server.py", port, security, m_folder.path()});
    if (!m_process.waitForReadyRead(startMilliseconds))
        throw Error("The SMTP server did not start: " + m_process.readAllStandardError());

    JsonObject &json = m_settings.json;
    json.setText("host", "127.0.0.1");
    json.setText("port", port);
    json.setText("security", security);
    json.setText("from", "Ana Núñez <ana@example.com>");
    if (security != "none") {
        json.setText("user", "ana");
        json.setText(ServerSettings::variableKey, passwordVariable);
        json.setText("ca_file", certificate);
    }
    qputenv(passwordVariable, "s3cret");
}

SmtpServer::~SmtpServer()
{
    m_process.kill();
    m_process.waitForFinished();
}

QStringList SmtpServer::mails() const
{
    QStringList paths;
    for (const QString &name : QDir(m_folder.path()).entryList({"*.eml"}))
        paths << m_folder.filePath(name);
    return paths;
}

QString SmtpServer::recipients() const
{
    QStringList lists;
    for (const QString &path : mails())
        lists << readTextFile(path).section("\r\n", 0, 0).section(" > ", 1);
    return lists.join(';');
}

QString readMail(const QString &path, const QString &code)
{
    const QString start =
        "import email, email.policy, sys\n"
        "mail = email.message_from_binary_file(open(sys.argv[1], 'rb'), policy=email.policy.default)\n";
    return outputOf(qEnvironmentVariable("ROWCALL_PYTHON"), {"-X", "utf8", "-c", start + code, path},
                    QProcessEnvironment::systemEnvironment())
        .trimmed();
}

} // namespace rowcall::test
