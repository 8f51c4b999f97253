#pragma once

#include "model/mail/mail_address.h"

namespace rowcall {

/// One message of plain text.
struct Mail
{
    QList<MailAddress> to;
    QList<MailAddress> cc;
    QString subject;
    QString body;
    QStringList attachments; ///< Paths, from the working folder.

    /// Each once.
    QStringList recipients() const;
};

/// For people to read: the recipients, subject and attachments, and then the text.
QString describeMail(const Mail &mail);

/// The message as it goes to a server. Throws if an attachment cannot be read, or they are too large.
QByteArray composeMail(const Mail &mail, const MailAddress &sender);

/// Writes a .eml file that mail programs open as unsent, and gives its path. A draft of the same mail is
/// replaced.
QString writeDraft(const Mail &mail, const QString &folder);

} // namespace rowcall
