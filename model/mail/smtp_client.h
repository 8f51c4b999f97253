#pragma once

#include "model/mail/mail.h"
#include "model/mail/mail_settings.h"
#include "model/warehouse/server/secrets.h"

namespace rowcall {

/// Sends mail through libcurl, and keeps the connection for the next. Used by one thread at a time.
class SmtpClient
{
public:
    /// Contacts nobody. Throws if the settings are incomplete.
    SmtpClient(MailSettings settings, Secrets &secrets);

    /// Sends to all recipients or to none. Calls `beforeHandOver` at the last moment at which the mail can
    /// still be held back. Throws an UnconfirmedCommit if the server's answer to it did not arrive; after
    /// any other error the mail has not been sent.
    void send(const Mail &mail, const std::function<void()> &beforeHandOver, const std::stop_token &stop);

    /// Connects and logs in with `password`, or if that is empty with the one that is known. It sends no mail
    /// and asks nobody. Throws if that fails.
    void test(const QString &password, const std::stop_token &stop);

private:
    struct Transfer;

    QString knownPassword(const std::stop_token &stop) const;
    /// False if the login was refused.
    bool perform(Transfer &transfer, const QString &password);
    Error loginError(const Transfer &transfer, const QString &password) const;

    MailSettings m_settings;
    Secrets &m_secrets;
    std::unique_ptr<void, void (*)(void *)> m_curl;
};

} // namespace rowcall
