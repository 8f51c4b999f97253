#include "model/data/files.h"
#include "model/mail/smtp_client.h"
#include "model/warehouse/task_session.h"
#include "tests/support/server_process.h"
#include "tests/support/smtp_server.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

/// Mail as a real server takes it, and as Python's email package reads it.
class SmtpTest : public QObject
{
    Q_OBJECT

    Secrets m_secrets;
    int m_handOvers = 0;

    void send(SmtpClient &client, const QString &to, const std::stop_token &stop = {})
    {
        client.send({.to = parseAddresses(to), .subject = "Report"}, [this] { ++m_handOvers; }, stop);
    }
    void send(const MailSettings &settings, const QString &to)
    {
        SmtpClient client(settings, m_secrets);
        send(client, to);
    }
    static MailSettings with(MailSettings settings, const QString &key, const QString &value)
    {
        settings.json.setText(key, value);
        return settings;
    }

private slots:
    void init() { m_handOvers = 0; }

    void addressesAreReadAsPeopleWriteThem()
    {
        const QList<MailAddress> expected{{"", "a@x.example"},
                                          {"Ito, Ken", "k@x.example"},
                                          {"Roy; Li", "l@xn--bcher-kva.example"},
                                          {"", "o'b+1@x.example"}};
        QVERIFY(
            parseAddresses(
                " a@X.example, Ito, Ken <k@x.example>;\"Roy; Li\" <l@bücher.example>,\r\no'b+1@x.example; ")
            == expected);
        for (const char *text : {"ana", "ana, b@x", "a@x b@x", "a@x\r\nBcc: b@x", "a@b@c",
                                 "<a@x> NOTIFY=NEVER", "@x", "a@", "ä@x"})
            VERIFY_FAILS(parseAddresses(text), "is not a mail address");
    }

    void eachSecurityDelivers()
    {
        for (const char *security : {"tls", "starttls", "none"}) {
            const SmtpServer server(security);
            SmtpClient client(server.settings(), m_secrets);
            client.test({}, {});
            QCOMPARE(server.recipients(), "");
            send(client, "a@x.example; b@x.example; a@x.example");
            send(client, "c@x.example");
            QCOMPARE(server.recipients(), "a@x.example b@x.example;c@x.example");
        }
    }

    void noPasswordGoesToAServerThatIsNotVerified()
    {
        const SmtpServer server;
        VERIFY_FAILS(send(with(server.settings(), "ca_file", ""), "a@x.example"), "certificate");
        VERIFY_FAILS(send(with(server.settings(), "security", "none"), "a@x.example"),
                     "would travel unencrypted");
        const SmtpServer plain("none");
        VERIFY_FAILS(send(with(server.settings(), "port", plain.settings().text("port")), "a@x.example"),
                     "STARTTLS");
        QCOMPARE(server.recipients() + plain.recipients(), "");
    }

    void aWrongPasswordIsNamed()
    {
        const SmtpServer server;
        SmtpClient client(server.settings(), m_secrets);
        VERIFY_FAILS(client.test("wrong", {}), "refused the login of ana. 535");
        qputenv(SmtpServer::passwordVariable, "");
        VERIFY_FAILS(send(client, "a@x.example"), "needs the password of ana");
    }

    void refusalsSendNothingAndLeaveTheClientUsable()
    {
        const SmtpServer server;
        SmtpClient client(server.settings(), m_secrets);
        VERIFY_FAILS(send(client, "a@x.example, refused@x.example"),
                     "refused refused@x.example, so the mail went to nobody: 550 No such user");
        VERIFY_FAILS(send(client, "busy@x.example"), "just now, so it was not sent: 451");
        QCOMPARE(m_handOvers, 0);
        VERIFY_FAILS(send(client, "spam@x.example"), "refused the mail: 554");
        VERIFY_FAILS(
            client.send({.to = parseAddresses("a@x.example")}, [] { throw Error("The disk is full."); }, {}),
            "The disk is full.");
        send(client, "busy@x.example");
        QCOMPARE(server.recipients(), "busy@x.example");
        VERIFY_FAILS(send(with(server.settings(), "port", QString::number(unusedPort())), "a@x.example"),
                     "nothing was sent");
    }

    void aLostAnswerIsADoubtAndNoReasonToSendAgain()
    {
        const SmtpServer server;
        SmtpClient client(server.settings(), m_secrets);
        send(client, "a@x.example");
        QVERIFY_THROWS_EXCEPTION(UnconfirmedCommit, send(client, "dropped@x.example"));
        send(client, "b@x.example");
        QCOMPARE(server.recipients(), "a@x.example;dropped@x.example;b@x.example");
        QCOMPARE(m_handOvers, 3);
    }

    void randomTextStaysText()
    {
        const QStringList pieces{"\n", "\n.\n", ".",   " ",  "=",  "=?UTF-8?B?QQ==?=", "\nBcc: e@x.example\n",
                                 "東", "🏔",    "<b>", "\"", "\\", "\n--=_part--\n",   QString(70, 'x')};
        const SmtpServer server("none");
        SmtpClient client(server.settings(), m_secrets);
        const QTemporaryDir folder;
        QRandomGenerator random(5);
        for (int round = 0; round < 6; ++round) {
            QString text = "a";
            for (int count = 1 << (2 * round); count > 0; --count)
                text += pieces[random.bounded(pieces.size())];
            text += 'z';
            const QString name = round % 2 == 0 ? "Zürich \"Süd\"; 100%.csv" : "plain name.csv";
            writeTextFile(folder.filePath(name), text);
            client.send({{{"O\"Neil \\ Co", "a@x.example"}}, {}, text, text, {folder.filePath(name)}}, [] {},
                        {});
            QCOMPARE(readMail(server.mails().last(),
                              "file, = mail.iter_attachments()\n"
                              "text = file.get_payload(decode=True).decode()\n"
                              "print(file.get_filename(), mail['subject'] == ' '.join(text.split()),\n"
                              "      mail.get_body().get_content().replace('\\r\\n', '\\n') == text + '\\n', "
                              "mail['bcc'],\n"
                              "      mail['from'], mail['to'].addresses[0].display_name, mail.defects, "
                              "mail['date'].defects)"),
                     name + " True True None Ana Núñez <ana@example.com> O\"Neil \\ Co [] ()");
        }
    }
};

ROWCALL_SUITE(SmtpTest)

} // namespace rowcall::test

#include "smtp_test.moc"
