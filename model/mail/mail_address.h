#pragma once

#include <QStringList>

namespace rowcall {

struct MailAddress
{
    QString name;
    /// ASCII, with nothing that could end a header or an SMTP command.
    QString mailbox;

    bool operator==(const MailAddress &) const = default;
};

/// Reads addresses such as `ana@example.com; "Ito, Ken" <ken@example.com>`, parted by commas, semicolons or
/// line breaks. Throws, quoting it, for a part that is not an address.
QList<MailAddress> parseAddresses(const QString &text);

QStringList mailboxesOf(const QList<MailAddress> &addresses);

} // namespace rowcall
