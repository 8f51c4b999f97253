#include "views/inspector/settings_form.h"

#include "model/data/wording.h"
#include "model/job/task_settings.h"
#include "model/job/template.h"
#include "views/inspector/reference_completer.h"
#include "views/support/dialog.h"
#include "views/support/dropped_path.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace rowcall {

namespace {

constexpr qsizetype maxPreviewLength = 300;

Value listOfLines(const QString &text)
{
    Values lines;
    for (const QString &line : text.split('\n')) {
        if (!line.trimmed().isEmpty())
            lines.push_back(Value::text(line.trimmed()));
    }
    return Value::list(std::move(lines));
}

bool holdsReference(const QString &text)
{
    return Template::lenient(text).hasReferences();
}

} // namespace

SettingsForm::SettingsForm(const InspectorContext &context, const TaskType &type, FieldPreviews previews)
    : Form(context)
    , m_type(type)
    , m_fieldPreviews(previews)
{
}

void SettingsForm::addSetting(const TaskSetting &setting)
{
    switch (setting.kind) {
    case TaskSetting::Text:
    case TaskSetting::File:
    case TaskSetting::Table:
        addLine(setting);
        break;
    case TaskSetting::LongText:
    case TaskSetting::TextList:
        addLines(setting);
        break;
    case TaskSetting::Warehouse:
    case TaskSetting::Choice:
        addChoice(setting);
        break;
    case TaskSetting::Flag:
        addFlag(setting);
        break;
    case TaskSetting::Json:
        break;
    }
}

void SettingsForm::change(const TaskSetting &setting, const Value &value)
{
    const bool isEmpty = setting.kind != TaskSetting::Flag && textsIn(value).join(QString()).isEmpty();
    editTask(Tr::tr("Change “%1”").arg(setting.label), [&](Task &task) {
        if (isEmpty)
            task.settings.remove(setting.field);
        else
            task.settings.set(setting.field, value);
    });
}

void SettingsForm::addLine(const TaskSetting &setting)
{
    QLineEdit *field =
        makeTextField([this, &setting](const QString &text) { change(setting, Value::text(text)); });
    field->setPlaceholderText(setting.hint);
    completeReferences(field, [this] { return referencesFor(context(), task().key); });
    m_loaders << [this, field, &setting] { setText(field, task().text(setting.field)); };

    QHBoxLayout *line = row({labelled(setting.label, field)}, 0, theme::tiny);
    if (setting.kind == TaskSetting::File) {
        QPushButton *choose = makeButton(Tr::tr("Choose a file"), "folder-open", ButtonLook::Icon);
        connect(choose, &QPushButton::clicked, this, [this, &setting] { askForPath(setting); });
        line->addWidget(choose, 0, Qt::AlignBottom);
    }
    addWithPreview(setting, holding(line), field);
}

void SettingsForm::addLines(const TaskSetting &setting)
{
    const bool isList = setting.kind == TaskSetting::TextList;
    auto *field = new TextBox(isList ? 3 : 6);
    field->setPlaceholderText(isList && setting.hint.isEmpty() ? Tr::tr("One on each line") : setting.hint);
    connect(field, &TextBox::edited, this, [this, &setting, isList](const QString &text) {
        change(setting, isList ? listOfLines(text) : Value::text(text));
    });
    completeReferences(field, [this] { return referencesFor(context(), task().key); });
    m_loaders <<
        [this, field, &setting] { field->showText(textsIn(task().setting(setting.field)).join('\n')); };
    addWithPreview(setting, labelled(setting.label, field), field);
}

void SettingsForm::addChoice(const TaskSetting &setting)
{
    QComboBox *field =
        makeChoiceField([this, &setting](const QString &value) { change(setting, Value::text(value)); });
    field->setPlaceholderText(setting.hint);
    m_loaders << [this, field, &setting] {
        Choices choices = setting.kind == TaskSetting::Warehouse ? warehouseChoices() : Choices();
        for (const auto &[value, label] : setting.choices)
            choices.append({label, value});
        setChoices(field, choices, task().text(setting.field));
    };
    addField(labelled(setting.label, field), Problem::Field::Setting, field, setting.field);
}

void SettingsForm::addFlag(const TaskSetting &setting)
{
    QCheckBox *field =
        makeSwitch(setting.label, [this, &setting](bool isOn) { change(setting, Value::boolean(isOn)); });
    m_loaders <<
        [this, field, &setting] { field->setChecked(task().setting(setting.field) == Value::boolean(true)); };
    addField(field, Problem::Field::Setting, field, setting.field);
}

void SettingsForm::addWithPreview(const TaskSetting &setting, QWidget *content, QWidget *focus)
{
    Label *preview = (new Label({}, Tone::Muted))->wrapped();
    if (m_fieldPreviews == FieldPreviews::Shown)
        m_previews[setting.field] = preview;
    addField(holding(column({content, preview}, 0, theme::tiny)), Problem::Field::Setting, focus,
             setting.field);
    preview->hide();
}

void SettingsForm::askForPath(const TaskSetting &setting)
{
    const QString folder = context().project.workspace().folder();
    askForFile(this, FileChoice::Open, setting.label, folder, {},
               [this, &setting, folder](const QString &path) {
                   change(setting, Value::text(pathFrom(folder, path)));
               });
}

void SettingsForm::load()
{
    for (const auto &loader : std::as_const(m_loaders))
        loader();
    QStringList texts;
    for (const QString &field : m_previews.keys())
        texts += textsIn(task().setting(field));
    if (std::ranges::any_of(texts, holdsReference)) {
        previewTexts(m_previewRequest, context(), task(), texts,
                     std::bind_front(&SettingsForm::showPreviews, this));
    } else {
        m_previewRequest.drop();
        showPreviews(0, {});
    }
}

void SettingsForm::showPreviews(int row, const ResolvedTexts &resolved)
{
    for (const auto [field, label] : m_previews.asKeyValueRange()) {
        const QStringList texts = textsIn(task().setting(field));
        QStringList values;
        QString error;
        for (const QString &text : texts) {
            const ResolvedText outcome = resolved.value(text);
            values << toText(outcome.value);
            error = error.isEmpty() ? outcome.error : error;
        }
        const QString shown = abridged(values.join(", "), maxPreviewLength);
        label->setToolTip(plainToolTip(error));
        label->showText(std::ranges::none_of(texts, holdsReference) ? QString()
                        : !error.isEmpty()                          ? Tr::tr("No preview")
                        : row > 0 ? Tr::tr("Row %1: %2").arg(grouped(row), shown)
                                  : Tr::tr("Now: %1").arg(shown));
    }
}

} // namespace rowcall
