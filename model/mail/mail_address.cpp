#include "model/mail/mail_address.h"

#include "model/data/error.h"
#include "model/data/wording.h"

#include <QRegularExpression>
#include <QUrl>

namespace rowcall {

namespace {

constexpr qsizetype maxMailboxLength = 254;

QStringList splitAddressList(const QString &text)
{
    QStringList parts{QString()};
    bool isQuoted = false;
    for (const QChar letter : text) {
        isQuoted ^= letter == '"';
        // Outlook copies `Ito, Ken <ken@example.com>` without quotes.
        const bool endsPart = letter == ';' || (letter == ',' && parts.last().contains('@'));
        if (letter == '\n' || letter == '\r' || (endsPart && !isQuoted))
            parts << QString();
        else if (letter != ',' || !parts.last().trimmed().isEmpty())
            parts.last() += letter;
    }
    return parts;
}

MailAddress parseOneAddress(const QString &text)
{
    static const QRegularExpression named(R"re(\A(?:"([^"]*)"\s*|([^<>@":]*))<([^<>]*)>\z)re");
    static const QRegularExpression localPart(R"(\A[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*\z)");
    static const QRegularExpression hostName(R"(\A[a-z\d-]+(\.[a-z\d-]+)*\z)");
    const QRegularExpressionMatch match = named.match(text);
    const QString mailbox = match.hasMatch() ? match.captured(3).trimmed() : text;
    const QString user = mailbox.section('@', 0, 0);
    const bool isTooLong = text.size() > 2 * maxMailboxLength || mailbox.size() > maxMailboxLength;
    const QString domain = isTooLong ? QString() : QString::fromLatin1(QUrl::toAce(mailbox.section('@', 1)));
    if (!domain.contains(hostName) || !user.contains(localPart))
        throw Error(Tr::tr("“%1” is not a mail address.").arg(abridged(text, 80)));
    return {QString(match.captured(1) + match.captured(2)).simplified(), user + '@' + domain};
}

} // namespace

QList<MailAddress> parseAddresses(const QString &text)
{
    QList<MailAddress> addresses;
    for (const QString &part : splitAddressList(text)) {
        if (!part.trimmed().isEmpty())
            addresses << parseOneAddress(part.trimmed());
    }
    return addresses;
}

QStringList mailboxesOf(const QList<MailAddress> &addresses)
{
    QStringList mailboxes;
    for (const MailAddress &address : addresses)
        mailboxes << address.mailbox;
    return mailboxes;
}

} // namespace rowcall
