#include "views/warehouses/warehouse_dialog.h"

#include "model/data/stopwatch.h"
#include "model/data/wording.h"
#include "views/support/dialog.h"

#include <QComboBox>

namespace rowcall {
namespace {

class WarehouseDialog final : public Dialog
{
public:
    WarehouseDialog(QWidget *parent, Project &project, const ServerSettings &original)
        : Dialog(parent,
                 original.id.isEmpty() ? Tr::tr("Add a warehouse") : Tr::tr("Warehouse %1").arg(original.id))
        , m_project(project)
        , m_original(original)
        , m_name(new QLineEdit(original.id))
        , m_type(new QComboBox)
        , m_form(new QGridLayout)
        , m_verdict((new Label({}, Tone::Success))->wrapped())
    {
        for (const ServerKind &kind : ServerKind::all())
            m_type->addItem(kind.label, kind.type);
        m_type->setCurrentIndex(std::max(m_type->findData(original.text("type")), 0));
        m_name->setEnabled(isNew());
        m_name->setPlaceholderText(Tr::tr("As tasks will call it"));
        auto *head = new QGridLayout;
        for (QGridLayout *grid : {head, m_form}) {
            grid->setContentsMargins({});
            grid->setSpacing(theme::medium);
            grid->setColumnStretch(0, 1);
            grid->setColumnStretch(1, 1);
            addWidget(holding(grid));
        }
        head->addWidget(labelled(Tr::tr("Name"), m_name), 0, 0);
        head->addWidget(labelled(Tr::tr("Type"), m_type), 0, 1);
        addText(Tr::tr("A secret goes to the system's keychain, never into the workspace. Without a keychain "
                       "it is kept until you close the workspace."));
        mentionUnsavedTables(*this, project, original.id);
        m_verdict->setAccessibleName(Tr::tr("Test result"));
        addWidget(m_verdict);

        m_test = makeButton(Tr::tr("Test connection"));
        m_save = makeButton(Tr::tr("Save"), {}, ButtonLook::Primary);
        addButton(m_test);
        addButton(m_save);
        connect(m_test, &QPushButton::clicked, this, [this] { test(); });
        connect(m_save, &QPushButton::clicked, this, [this] { save(); });
        connect(m_type, &QComboBox::currentIndexChanged, this, [this] { buildForm(); });
        setMinimumWidth(520);
        buildForm();
        (isNew() ? m_name : m_secret)->setFocus();
    }

private:
    bool isNew() const { return m_original.id.isEmpty(); }
    const ServerKind &kind() const { return ServerKind::all().at(m_type->currentIndex()); }

    QWidget *makeField(const ServerKind::Setting &setting, const QString &value)
    {
        if (setting.choices.isEmpty()) {
            auto *line = new QLineEdit(value);
            line->setPlaceholderText(setting.example);
            m_values[setting.key] = [line] { return line->text().trimmed(); };
            return line;
        }
        auto *choice = new QComboBox;
        choice->addItems(setting.choices);
        choice->setCurrentText(value);
        // The first choice is the driver's default.
        m_values[setting.key] = [choice] {
            return choice->currentIndex() == 0 ? QString() : choice->currentText();
        };
        return choice;
    }

    void buildForm()
    {
        qDeleteAll(m_form->parentWidget()->findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
        m_values.clear();
        ServerSettings shown = m_original.knownKind() == &kind() ? m_original : ServerSettings();
        const QString inlineSecret = shown.knownKind() ? shown.gatherSecret({}) : QString();
        QList<QWidget *> fields;
        int cell = 0;
        for (const ServerKind::Setting &setting : kind().settings) {
            fields << makeField(setting, shown.text(setting.key));
            const int width = setting.isWide ? 2 : 1;
            m_form->addWidget(labelled(setting.label, fields.last()), cell / 2, cell % 2, 1, width);
            cell += width;
        }
        m_secret = new QLineEdit(inlineSecret);
        m_secret->setEchoMode(QLineEdit::Password);
        m_secret->setPlaceholderText(isNew() ? Tr::tr("If it needs one")
                                             : Tr::tr("Unchanged, for the same server"));
        const int lastRow = (cell + 1) / 2;
        QWidget *secretBox = labelled(kind().secretLabel, m_secret);
        QWidget *variable = makeField({ServerSettings::variableKey}, shown.text(ServerSettings::variableKey));
        m_form->addWidget(secretBox, lastRow, 0);
        m_form->addWidget(labelled(Tr::tr("Or its environment variable"), variable), lastRow, 1);
        const auto nameSecret = [this, label = secretBox->findChild<QLabel *>()] {
            m_secret->setAccessibleName(typedSettings().secretLabel());
            label->setText(m_secret->accessibleName());
        };
        nameSecret();
        for (QWidget *field : std::as_const(fields)) {
            if (const auto *line = qobject_cast<QLineEdit *>(field))
                connect(line, &QLineEdit::textChanged, this, nameSecret);
        }
        fields << m_secret << variable;
        fields = QList<QWidget *>{m_type} + fields + QList<QWidget *>{closeButton(), m_test, m_save};
        for (qsizetype i = 1; i < fields.size(); ++i)
            setTabOrder(fields[i - 1], fields[i]);
        showVerdict({}, {});
        QTimer::singleShot(0, this, [this] { resize(width(), layout()->totalHeightForWidth(width())); });
    }

    ServerSettings typedSettings() const
    {
        ServerSettings settings{m_name->text().trimmed(),
                                m_original.knownKind() == &kind() ? m_original.json : JsonObject()};
        settings.json.setText("type", kind().type);
        for (const auto &[key, value] : orderedValues()) {
            if (value.isEmpty())
                settings.json.remove(key);
            else
                settings.json.set(key, key == "port" && value.toInt() > 0 ? Value::integer(value.toInt())
                                                                          : Value::text(value));
        }
        return settings;
    }

    /// The secrets that were pasted with a connection string are taken out of it. Shows why, if that fails.
    std::optional<std::pair<ServerSettings, QString>> entered()
    {
        try {
            ServerSettings settings = typedSettings();
            const QString secret = settings.gatherSecret(m_secret->text());
            return std::pair(settings, secret);
        } catch (const Error &error) {
            showVerdict({}, error.message());
            return std::nullopt;
        }
    }

    Parameters orderedValues() const
    {
        Parameters values;
        for (const ServerKind::Setting &setting :
             kind().settings + QList<ServerKind::Setting>{{ServerSettings::variableKey}})
            values.append({setting.key, m_values[setting.key]()});
        return values;
    }

    void showVerdict(const QString &success, const QString &failure)
    {
        m_verdict->setTone(m_request.isRunning() ? Tone::Muted : Tone::Success);
        m_verdict->showText(success);
        showError(failure);
    }

    void test()
    {
        const auto input = entered();
        if (!input)
            return;
        m_request.start(
            [workspace = m_project.sharedWorkspace(), input = *input](const std::stop_token &stop) {
                const Stopwatch clock;
                testConnection(input.first, input.second, workspace->servers().secrets(), stop);
                return clock.elapsedMicroseconds();
            },
            [this](qint64 microseconds) {
                showVerdict(Tr::tr("Connected in %1.").arg(durationText(microseconds)), {});
            },
            [this](const Error &error) { showVerdict({}, error.message()); });
        showVerdict(Tr::tr("Connecting…"), {});
    }

    void save()
    {

        const auto input = entered();
        if (!input)
            return;
        const auto [settings, secret] = *input;
        try {
            if (!secret.isEmpty() && !settings.text(ServerSettings::variableKey).isEmpty())
                throw Error(Tr::tr("Give either the secret or its environment variable."));
            m_project.workspace().servers().save(settings, isNew());
        } catch (const Error &error) {
            showVerdict({}, error.message());
            return;
        }
        inBackground(
            &m_project,
            [workspace = m_project.sharedWorkspace(), original = m_original, settings = settings,
             secret = secret, stop = m_project.closing()] {
                ServerDirectory &servers = workspace->servers();
                const bool isKept = secret.isEmpty() || servers.secrets().store(settings, secret, stop);
                servers.forgetUnusedSecret(original, stop);
                return isKept;
            },
            [&project = m_project, id = settings.id](bool isKept) {
                if (!isKept)
                    project.notices().inform(
                        Tr::tr("There is no keychain, so the secret is kept until you close the workspace."));
                project.files().refresh();
                project.catalogs().reload(id);
            },
            m_project.reporter());
        accept();
    }

    Project &m_project;
    ServerSettings m_original;
    QLineEdit *m_name;
    QComboBox *m_type;
    QGridLayout *m_form;
    QHash<QString, std::function<QString()>> m_values;
    QLineEdit *m_secret = nullptr;
    Label *m_verdict;
    QPushButton *m_test = nullptr;
    QPushButton *m_save = nullptr;
    Request m_request;
};

} // namespace

void openWarehouseDialog(QWidget *parent, Project &project, const ServerSettings &settings)
{
    (new WarehouseDialog(parent, project, settings))->open();
}

void mentionUnsavedTables(Dialog &dialog, Project &project, const QString &warehouse)
{
    QStringList titles;
    for (const Document *document : project.documents().modified()) {
        if (document->item().kind == Item::Table
            && TableDocument::nameOf(document->item()).warehouse == warehouse)
            titles << document->title();
    }
    if (!titles.isEmpty())
        dialog.addWidget(
            (new Label(Tr::tr("These have unsaved changes, which can be saved only to this database: %1.")
                           .arg(titles.join(", ")),
                       Tone::Warning))
                ->wrapped());
}

} // namespace rowcall
