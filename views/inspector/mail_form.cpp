#include "views/inspector/mail_form.h"

#include "model/data/wording.h"
#include "model/job/mail_type.h"
#include "views/inspector/reference_completer.h"
#include "views/support/dialog.h"

namespace rowcall {

namespace {

constexpr qsizetype maxShownMailLength = 3000;

} // namespace

MailForm::MailForm(const InspectorContext &context)
    : SettingsForm(context, mailType(), FieldPreviews::Hidden)
    , m_previewTitle(new Label({}, Tone::Muted))
    , m_preview((new Label)->wrapped())
{
    const TaskSetting &folder = *mailType().setting("drafts_folder");
    for (const TaskSetting &setting : mailType().settings) {
        if (&setting != &folder)
            addSetting(setting);
    }
    m_savesDrafts = makeSwitch(Tr::tr("Save drafts instead of sending"), [this, &folder](bool isOn) {
        change(folder, Value::text(isOn ? "drafts" : ""));
    });
    addWidget(m_savesDrafts);
    m_folder = makeTextField([this, &folder](const QString &text) {
        // An emptied field must not turn drafts into mail that is sent.
        change(folder, Value::text(text.trimmed().isEmpty() ? "drafts" : text));
    });
    completeReferences(m_folder, [this] { return referencesFor(this->context(), task().key); });
    m_folderField =
        addField(labelled(folder.label, m_folder), Problem::Field::Setting, m_folder, folder.field);

    QPushButton *server =
        makeButton(context.commands.action(Cmd::Settings), ButtonLook::Link, Tr::tr("Mail server settings"));
    m_serverLink = addField(holding(row({server, nullptr})), Problem::Field::Path, server);

    auto *sheet = new Panel(Tone::Sunken, {}, theme::radius);
    sheet->setLayout(column({m_preview}, theme::medium));
    m_preview->setAccessibleName(Tr::tr("Mail preview"));
    addWidget(holding(column({m_previewTitle, sheet}, 0, theme::tiny)));
}

void MailForm::load()
{
    SettingsForm::load();
    const bool sends = sendsMail(task());
    m_savesDrafts->setChecked(!sends);
    m_folderField->setVisible(!sends);
    m_serverLink->setVisible(sends);
    setText(m_folder, task().text("drafts_folder"));
    m_previewTitle->parentWidget()->setVisible(!task().text("to").isEmpty());
    previewReferences(m_mailRequest, context(), task(), std::bind_front(&MailForm::showMail, this));
}

void MailForm::showMail(int row, const ResolvedTexts &resolved)
{
    m_previewTitle->setText(row > 0 ? Tr::tr("The mail for row %1").arg(grouped(row)) : Tr::tr("The mail"));
    // What an earlier step will give stands as it is written, unless the mail has no address without it.
    const auto valueOf = [&](const Reference &reference) {
        const QString spelled = reference.spelled();
        const bool isKnown = resolved.contains(spelled) && resolved[spelled].error.isEmpty();
        const bool isNeeded = reference.task().isEmpty() || task().text("to").contains(spelled)
                              || task().text("cc").contains(spelled);
        return isKnown || isNeeded ? previewedValue(resolved, reference) : Value::text(spelled);
    };
    try {
        m_preview->setText(describeMail(mailOf(task(), valueOf)).left(maxShownMailLength));
        m_preview->setTone(Tone::Text);
    } catch (const Error &error) {
        m_preview->setText(error.message());
        m_preview->setTone(Tone::Muted);
    }
}

} // namespace rowcall
