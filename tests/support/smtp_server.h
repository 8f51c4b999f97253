#pragma once

#include "model/mail/mail_settings.h"

#include <QProcess>
#include <QTemporaryDir>

namespace rowcall::test {

/// aiosmtpd on loopback, with the faults that tests/fixtures/smtp_server.py lists.
class SmtpServer
{
public:
    static constexpr auto passwordVariable = "ROWCALL_TEST_MAIL_PASSWORD";

    explicit SmtpServer(const QString &security = "starttls");
    ~SmtpServer();
    Q_DISABLE_COPY_MOVE(SmtpServer)

    /// They trust its certificate, and take the password from `passwordVariable`, which is set.
    MailSettings settings() const { return m_settings; }
    /// The paths of the mails that it has taken, in order.
    QStringList mails() const;
    /// Who they went to: "a@x b@x;c@x" for two mails.
    QString recipients() const;

private:
    QTemporaryDir m_folder;
    QProcess m_process;
    MailSettings m_settings;
};

/// What Python's `code` prints about `mail`, which its email package has read from `path`.
QString readMail(const QString &path, const QString &code);

} // namespace rowcall::test
