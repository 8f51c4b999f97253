#include "views/shell/mail_settings_form.h"

#include "model/mail/smtp_client.h"
#include "views/support/background.h"
#include "views/support/dialog.h"

#include <QComboBox>

namespace rowcall {

namespace {

class MailSettingsForm final : public QWidget
{
public:
    explicit MailSettingsForm(Project &project)
        : m_project(project)
        , m_security(new QComboBox)
        , m_password(new QLineEdit)
        , m_verdict((new Label({}, Tone::Muted))->wrapped())
    {
        m_security->addItem("STARTTLS", "starttls");
        m_security->addItem("TLS", "tls");
        m_security->addItem(Tr::tr("None"), "none");
        m_password->setEchoMode(QLineEdit::Password);
        m_verdict->setAccessibleName(Tr::tr("Mail status"));
        m_verdict->hide();

        QHBoxLayout *server = row({});
        server->addWidget(addLine("host", Tr::tr("Mail server"), "smtp.example.com"), 3);
        server->addWidget(labelled(Tr::tr("Security"), m_security), 1);
        server->addWidget(addLine("port", Tr::tr("Port"), {}), 1);
        QWidget *login =
            holding(row({addLine("user", Tr::tr("User"), Tr::tr("Empty for no login")),
                         labelled(Tr::tr("Password"), m_password),
                         addLine(ServerSettings::variableKey, Tr::tr("Or its environment variable"), {})}));
        QWidget *sender = addLine("from", Tr::tr("Sender"), Tr::tr("Reports <reports@example.com>"));
        QPushButton *test = makeButton(Tr::tr("Test"));
        QPushButton *save = makeButton(Tr::tr("Save mail settings"));
        const QString hint = Tr::tr("For this workspace's Send mail tasks. The password goes into the "
                                    "system's keychain. Test logs in, and sends nothing.");
        setLayout(column({holding(server), login, sender, (new Label(hint, Tone::Muted))->wrapped(),
                          holding(row({test, save, nullptr})), m_verdict},
                         0, theme::small));

        connect(m_security, &QComboBox::currentIndexChanged, this, &MailSettingsForm::showUsualPort);
        connect(test, &QPushButton::clicked, this, &MailSettingsForm::testLogin);
        connect(save, &QPushButton::clicked, this, &MailSettingsForm::saveSettings);
        showUsualPort();
        m_request.start([workspace = project.sharedWorkspace()](
                            const std::stop_token &) { return workspace->mailSettings(); },
                        std::bind_front(&MailSettingsForm::showSettings, this),
                        std::bind_front(&MailSettingsForm::showFailure, this));
    }

private:
    QWidget *addLine(const QString &key, const QString &label, const QString &example)
    {
        auto *field = new QLineEdit;
        field->setPlaceholderText(example);
        m_lines.emplace_back(key, field);
        return labelled(label, field);
    }

    void showSettings(const MailSettings &settings)
    {
        m_stored = settings;
        for (const auto &[key, field] : std::as_const(m_lines))
            field->setText(settings.text(key));
        m_security->setCurrentIndex(std::max(m_security->findData(settings.security()), 0));
    }

    void showUsualPort()
    {
        MailSettings usual;
        usual.json.setText("security", m_security->currentData().toString());
        std::ranges::find(m_lines, "port", &Line::first)
            ->second->setPlaceholderText(QString::number(usual.port()));
    }

    MailSettings typed() const
    {
        MailSettings settings = m_stored;
        for (const auto &[key, field] : m_lines) {
            const QString text = field->text().trimmed();
            if (text.isEmpty())
                settings.json.remove(key);
            else
                settings.json.set(key, key == "port" && text.toInt() > 0 ? Value::integer(text.toInt())
                                                                         : Value::text(text));
        }
        settings.json.setText("security", m_security->currentData().toString());
        settings.json.remove("password");
        return settings;
    }

    void testLogin()
    {
        showVerdict(Tr::tr("Connecting…"), Tone::Muted);
        m_request.start(
            [workspace = m_project.sharedWorkspace(), settings = typed(),
             password = m_password->text()](const std::stop_token &stop) {
                SmtpClient(settings, workspace->secrets()).test(password, stop);
            },
            [this] { showVerdict(Tr::tr("The server has accepted these settings."), Tone::Success); },
            std::bind_front(&MailSettingsForm::showFailure, this));
    }

    void saveSettings()
    {
        m_request.drop();
        inBackground(
            this,
            [workspace = m_project.sharedWorkspace(), settings = typed(), password = m_password->text(),
             stop = m_project.closing()] { return workspace->saveMailSettings(settings, password, stop); },
            [this](bool isPasswordKept) {
                m_password->clear();
                showVerdict(isPasswordKept ? Tr::tr("Saved.")
                                           : Tr::tr("Saved. There is no keychain, so the password is kept "
                                                    "until you close the workspace."),
                            Tone::Success);
                m_project.files().refresh();
            },
            std::bind_front(&MailSettingsForm::showFailure, this));
    }

    void showVerdict(const QString &text, Tone tone)
    {
        m_verdict->setTone(tone);
        m_verdict->showText(text);
    }
    void showFailure(const Error &error) { showVerdict(error.message(), Tone::Danger); }

    using Line = std::pair<QString, QLineEdit *>;

    Project &m_project;
    MailSettings m_stored;
    QList<Line> m_lines;
    QComboBox *m_security;
    QLineEdit *m_password;
    Label *m_verdict;
    Request m_request;
};

} // namespace

QWidget *makeMailSettingsForm(Project &project)
{
    return new MailSettingsForm(project);
}

} // namespace rowcall
