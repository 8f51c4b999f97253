#include "model/mail/mail.h"

#include "model/data/error.h"
#include "model/data/file_names.h"
#include "model/data/files.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QUuid>

namespace rowcall {

// libcurl can put MIME together only while it sends. A draft needs the same bytes in a file.

namespace {

constexpr qsizetype mimeLineLength = 76;
constexpr qsizetype bytesPerEncodedWord = 39;
// Neither quoted-printable nor Base64 can contain "=_".
constexpr auto partBoundary = "=_part";

/// Any text as the value of a header, on lines that cannot be taken for other headers.
QByteArray headerText(const QString &text)
{
    static const QRegularExpression plain(R"(\A(?!.*=\?)[ -~]{0,900}\z)");
    const QString line = text.simplified();
    if (line.contains(plain))
        return line.toLatin1();
    QByteArrayList words{QByteArray()};
    for (const char byte : line.toUtf8()) {
        const bool startsLetter = (byte & 0xc0) != 0x80;
        if (startsLetter && words.last().size() >= bytesPerEncodedWord - 3)
            words << QByteArray();
        words.last() += byte;
    }
    for (QByteArray &word : words)
        word = "=?UTF-8?B?" + word.toBase64() + "?=";
    return words.join("\r\n ");
}

QByteArray addressHeader(const QByteArray &name, const QList<MailAddress> &addresses)
{
    QByteArrayList items;
    for (const MailAddress &address : addresses) {
        QByteArray shown = headerText(address.name);
        if (!shown.startsWith("=?"))
            shown = '"' + shown.replace('\\', R"(\\)").replace('"', R"(\")") + '"';
        const QByteArray mailbox = address.mailbox.toLatin1();
        items << (address.name.isEmpty() ? mailbox : shown + " <" + mailbox + '>');
    }
    return items.isEmpty() ? QByteArray() : name + ": " + items.join(",\r\n ") + "\r\n";
}

QByteArray quotedPrintable(const QString &text)
{
    QByteArray encoded;
    for (const QByteArray &line : text.toUtf8().replace("\r\n", "\n").split('\n')) {
        qsizetype lineStart = encoded.size();
        for (const char &byte : line) {
            if (encoded.size() - lineStart >= mimeLineLength - 3) {
                encoded += "=\r\n";
                lineStart = encoded.size();
            }
            // Servers may drop a space at the end of a line, and a dot at its start.
            const bool isAtRisk =
                (byte == ' ' && &byte == line.end() - 1) || (byte == '.' && encoded.size() == lineStart);
            if (byte >= ' ' && byte <= '~' && byte != '=' && !isAtRisk)
                encoded += byte;
            else
                encoded += '=' + QByteArray(1, byte).toHex().toUpper();
        }
        encoded += "\r\n";
    }
    return encoded;
}

QByteArray attachmentPart(const QString &path)
{
    static const QRegularExpression plain(R"(\A[\w .()-]+\z)");
    const QString name = QFileInfo(path).fileName();
    QByteArray type = QMimeDatabase().mimeTypeForFile(name, QMimeDatabase::MatchExtension).name().toLatin1();
    // These may not be in Base64.
    if (type.startsWith("message/") || type.startsWith("multipart/"))
        type = "application/octet-stream";
    QByteArray part = "Content-Type: " + type
                      + "\r\nContent-Transfer-Encoding: base64\r\nContent-Disposition: attachment;\r\n "
                      + (name.contains(plain) ? "filename=\"" + name.toLatin1() + '"'
                                              : "filename*=UTF-8''" + name.toUtf8().toPercentEncoding())
                      + "\r\n\r\n";
    try {
        const QByteArray encoded = readFile(path, limits::attachmentBytes).toBase64();
        for (qsizetype start = 0; start < encoded.size(); start += mimeLineLength)
            part.append(
                    QByteArrayView(encoded).sliced(start, std::min(mimeLineLength, encoded.size() - start)))
                .append("\r\n");
    } catch (const Error &error) {
        error.raiseWithin(Tr::tr("The attachment %1").arg(path));
    }
    return part;
}

/// All but the headers that say who sent it and when.
QByteArray mailContent(const Mail &mail)
{
    qint64 size = 0;
    for (const QString &path : mail.attachments)
        size += QFileInfo(path).size();
    if (size > limits::attachmentBytes)
        throw Error(Tr::tr("The attachments have %Ln byte(s); the limit is %1.", nullptr, size)
                        .arg(grouped(limits::attachmentBytes)));

    QByteArray content = addressHeader("To", mail.to) + addressHeader("Cc", mail.cc)
                         + "Subject: " + headerText(mail.subject) + "\r\nMIME-Version: 1.0\r\n";
    const QByteArray text =
        "Content-Type: text/plain; charset=UTF-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quotedPrintable(mail.body);
    if (mail.attachments.isEmpty())
        return content + text;
    const QByteArray divider = QByteArray("\r\n--") + partBoundary;
    content += QByteArray("Content-Type: multipart/mixed; boundary=\"") + partBoundary + "\"\r\n" + divider
               + "\r\n" + text;
    for (const QString &path : mail.attachments)
        content += divider + "\r\n" + attachmentPart(path);
    return content + divider + "--\r\n";
}

} // namespace

QStringList Mail::recipients() const
{
    QStringList all = mailboxesOf(to + cc);
    all.removeDuplicates();
    return all;
}

QString describeMail(const Mail &mail)
{
    QStringList lines{Tr::tr("To: %1").arg(mailboxesOf(mail.to).join(", "))};
    if (!mail.cc.isEmpty())
        lines << Tr::tr("Cc: %1").arg(mailboxesOf(mail.cc).join(", "));
    lines << Tr::tr("Subject: %1").arg(mail.subject);
    for (const QString &path : mail.attachments)
        lines << Tr::tr("Attached: %1").arg(path);
    return QString(lines.join('\n') + "\n\n" + mail.body).trimmed();
}

QByteArray composeMail(const Mail &mail, const MailAddress &sender)
{
    return "Date: " + QDateTime::currentDateTimeUtc().toString(Qt::RFC2822Date).toLatin1()
           + "\r\nMessage-ID: <" + QUuid::createUuid().toByteArray(QUuid::Id128) + '@'
           + sender.mailbox.section('@', 1).toLatin1() + ">\r\n" + addressHeader("From", {sender})
           + mailContent(mail);
}

QString writeDraft(const Mail &mail, const QString &folder)
{
    // The digest keeps apart the mails that have the same recipient and subject.
    const QString identity = (mail.recipients() << mail.subject << mail.body << mail.attachments).join('\n');
    const QByteArray digest =
        QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex().left(10);
    const QString label =
        abridged(mail.recipients().value(0) + ' ' + mail.subject.simplified(), 70).trimmed();
    const QString path = QDir(folder).filePath(withoutForbiddenLetters(label) + ' ' + digest + ".eml");
    writeTextFile(path, QString::fromLatin1("X-Unsent: 1\r\n" + mailContent(mail)));
    return QDir::cleanPath(path);
}

} // namespace rowcall
