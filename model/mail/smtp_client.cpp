#include "model/mail/smtp_client.h"

#include "curl/curl.h"
#include "model/data/error_codes.h"
#include "model/data/wording.h"
#include "model/warehouse/task_session.h"

#include <QDeadlineTimer>
#include <QUrl>

#include <array>

namespace rowcall {

namespace {

constexpr long smtpConnectSeconds = 15;
constexpr long smtpAnswerSeconds = 300;
constexpr long smtpIdleSeconds = 20;
/// After a stop request, waiting this long for the answer usually saves the user a doubt.
constexpr std::chrono::seconds lastAnswerTimeout(5);

CURL *newCurl()
{
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL *curl = started == CURLE_OK ? curl_easy_init() : nullptr;
    if (!curl)
        throw Error(Tr::tr("libcurl cannot be started."));
    return curl;
}

QByteArray smtpUrl(const MailSettings &settings)
{
    QUrl url;
    url.setScheme(settings.security() == "tls" ? "smtps" : "smtp");
    url.setHost(settings.text("host"));
    url.setPort(settings.port());
    return url.toEncoded();
}

} // namespace

/// One call of libcurl, and what its callbacks have seen.
struct SmtpClient::Transfer
{
    std::stop_token stop;
    QStringList recipients; ///< With none, it only logs in.
    QByteArrayView unsent;
    std::function<void()> beforeHandOver;

    bool isHandedOver = false;
    std::exception_ptr interruption;
    QDeadlineTimer stopDeadline = QDeadlineTimer::Forever;
    QString recipientAsked; ///< If the last command named one.
    QString refusal;        ///< The server's first answer of 400 or more.

    static size_t read(char *buffer, size_t size, size_t count, void *self)
    {
        auto &transfer = *static_cast<Transfer *>(self);
        const qsizetype length = std::min(qsizetype(size * count), transfer.unsent.size());
        if (length == transfer.unsent.size() && !transfer.isHandedOver) {
            if (transfer.stop.stop_requested())
                return CURL_READFUNC_ABORT;
            try {
                transfer.beforeHandOver();
            } catch (...) {
                transfer.interruption = std::current_exception();
                return CURL_READFUNC_ABORT;
            }
            transfer.isHandedOver = true;
        }
        std::ranges::copy(transfer.unsent.first(length), buffer);
        transfer.unsent = transfer.unsent.sliced(length);
        return size_t(length);
    }

    static int shouldStop(void *self, curl_off_t /*toGet*/, curl_off_t /*got*/, curl_off_t /*toSend*/,
                          curl_off_t /*sent*/)
    {
        auto &transfer = *static_cast<Transfer *>(self);
        if (!transfer.stop.stop_requested())
            return 0;
        transfer.stopDeadline = std::min(transfer.stopDeadline, QDeadlineTimer(lastAnswerTimeout));
        return int(!transfer.isHandedOver || transfer.stopDeadline.hasExpired());
    }

    static int watch(CURL * /*curl*/, curl_infotype type, char *data, size_t size, void *self)
    {
        auto &transfer = *static_cast<Transfer *>(self);
        const QByteArrayView line(data, qsizetype(size));
        if (type == CURLINFO_HEADER_OUT && !line.startsWith("QUIT")) {
            transfer.refusal.clear();
            transfer.recipientAsked = line.startsWith("RCPT")
                                          ? QString::fromLatin1(line).section('<', 1).section('>', 0, 0)
                                          : QString();
        } else if (type == CURLINFO_HEADER_IN && transfer.refusal.isEmpty()
                   && (line.startsWith('4') || line.startsWith('5'))) {
            transfer.refusal = abridged(QString::fromUtf8(line).trimmed(), 300);
        }
        return 0;
    }

    static size_t discard(char * /*data*/, size_t size, size_t count, void * /*self*/)
    {
        return size * count;
    }

    [[noreturn]] void fail(const QString &host, const QString &cause) const
    {
        if (interruption)
            std::rethrow_exception(interruption);
        if (refusal.isEmpty() && isHandedOver)
            throw UnconfirmedCommit(
                Tr::tr("The server %1 had all of the mail, but its answer did not arrive.").arg(host));
        if (stop.stop_requested())
            throw Error(Tr::tr("The mail was stopped, and not sent."));
        if (refusal.isEmpty())
            throw Error(Tr::tr("The connection to the mail server %1 failed, and nothing was sent: %2")
                            .arg(host, cause));
        if (refusal.startsWith('4'))
            throw Error(
                Tr::tr("The mail server cannot take the mail just now, so it was not sent: %1").arg(refusal));
        if (!recipientAsked.isEmpty())
            throw Error(Tr::tr("The mail server refused %1, so the mail went to nobody: %2")
                            .arg(recipientAsked, refusal));
        throw Error(Tr::tr("The mail server refused the mail: %1").arg(refusal));
    }
};

SmtpClient::SmtpClient(MailSettings settings, Secrets &secrets)
    : m_settings(std::move(settings))
    , m_secrets(secrets)
    , m_curl(newCurl(), curl_easy_cleanup)
{
    m_settings.check();
}

void SmtpClient::send(const Mail &mail, const std::function<void()> &beforeHandOver,
                      const std::stop_token &stop)
{
    const QByteArray message = composeMail(mail, m_settings.sender());
    for (;;) {
        const QString password = knownPassword(stop);
        Transfer transfer{stop, mail.recipients(), message, beforeHandOver};
        if (perform(transfer, password))
            return;
        if (!m_secrets.askAgain(m_settings.server(), password, stop))
            throw loginError(transfer, password);
    }
}

void SmtpClient::test(const QString &password, const std::stop_token &stop)
{
    const QString tried = password.isEmpty() ? knownPassword(stop) : password;
    if (Transfer transfer{stop}; !perform(transfer, tried))
        throw loginError(transfer, tried);
}

QString SmtpClient::knownPassword(const std::stop_token &stop) const
{
    return m_settings.text("user").isEmpty() ? QString() : m_secrets.of(m_settings.server(), stop);
}

Error SmtpClient::loginError(const Transfer &transfer, const QString &password) const
{
    const QString user = m_settings.text("user");
    return {password.isEmpty()
                ? Tr::tr("The mail server needs the password of %1.").arg(user)
                : Tr::tr("The mail server refused the login of %1. %2").arg(user, transfer.refusal).trimmed(),
            Remedy::SetUpMail};
}

bool SmtpClient::perform(Transfer &transfer, const QString &password)
{
    const QString user = m_settings.text("user");
    // A login without a password could count towards locking the account.
    if (!user.isEmpty() && password.isEmpty())
        return false;

    CURL *curl = m_curl.get();
    const auto set = [curl](CURLoption option, auto value) {
        if (const CURLcode result = curl_easy_setopt(curl, option, value); result != CURLE_OK)
            throw Error(QString::fromUtf8(curl_easy_strerror(result)));
    };
    const auto setText = [&set](CURLoption option, const QString &text) {
        if (!text.isEmpty())
            set(option, text.toUtf8().constData());
    };
    curl_slist *recipients = nullptr;
    std::array<char, CURL_ERROR_SIZE> cause{};
    // The connection stays open, and must not call back into a transfer that is gone.
    const auto forget = qScopeGuard([&] {
        curl_easy_reset(curl);
        curl_slist_free_all(recipients);
    });
    for (const QString &mailbox : std::as_const(transfer.recipients))
        recipients = curl_slist_append(recipients, qPrintable('<' + mailbox + '>'));

    set(CURLOPT_URL, smtpUrl(m_settings).constData());
    // Only the server that the user has named is contacted, whatever the environment says.
    set(CURLOPT_PROXY, "");
    set(CURLOPT_USE_SSL, long(m_settings.security() == "none" ? CURLUSESSL_NONE : CURLUSESSL_ALL));
    setText(CURLOPT_CAINFO, m_settings.text("ca_file"));
    setText(CURLOPT_USERNAME, user);
    setText(CURLOPT_PASSWORD, password);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, smtpConnectSeconds);
    set(CURLOPT_SERVER_RESPONSE_TIMEOUT, smtpAnswerSeconds);
    set(CURLOPT_MAXAGE_CONN, smtpIdleSeconds);
    set(CURLOPT_ERRORBUFFER, cause.data());
    set(CURLOPT_VERBOSE, 1L);
    set(CURLOPT_DEBUGFUNCTION, &Transfer::watch);
    set(CURLOPT_DEBUGDATA, &transfer);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, &Transfer::shouldStop);
    set(CURLOPT_XFERINFODATA, &transfer);
    set(CURLOPT_WRITEFUNCTION, &Transfer::discard);
    if (recipients) {
        setText(CURLOPT_MAIL_FROM, '<' + m_settings.sender().mailbox + '>');
        set(CURLOPT_MAIL_RCPT, recipients);
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_INFILESIZE_LARGE, curl_off_t(transfer.unsent.size()));
        set(CURLOPT_READFUNCTION, &Transfer::read);
        set(CURLOPT_READDATA, &transfer);
    } else {
        set(CURLOPT_CUSTOMREQUEST, "NOOP");
    }

    const CURLcode result = curl_easy_perform(curl);
    if (result == CURLE_LOGIN_DENIED && !transfer.refusal.startsWith('4'))
        return false;
    if (result != CURLE_OK)
        transfer.fail(m_settings.text("host"),
                      QString::fromUtf8(cause[0] != 0 ? cause.data() : curl_easy_strerror(result)));
    return true;
}

} // namespace rowcall
