#include "views/inspector/form.h"

#include "model/job/job_edits.h"

namespace rowcall {

namespace {

std::pair<Problem::Field, QString> placeInForm(Problem::Field field, const QString &setting = {})
{
    return {field, field == Problem::Field::Setting ? setting : QString()};
}

} // namespace

Form::Form(const InspectorContext &context)
    : m_context(context)
{
    setLayout(column({}, 0, theme::medium));
}

void Form::showFor(const Task *task)
{
    const bool applies = appliesTo(task);
    m_task = task ? *task : Task();
    if (applies)
        load();
    setVisible(applies);
    const Problems problems = m_context.insight.problemsOf(m_task.key);
    for (const auto &[place, slot] : m_slots) {
        QStringList messages;
        for (const Problem &problem : problems) {
            if (placeInForm(problem.field, problem.parameter) == place
                && (place.first != Problem::Field::Warehouse || slot.focus->isVisibleTo(this)))
                messages << problem.message;
        }
        slot.problems->showText(messages.mid(0, 4).join('\n'));
    }
}

bool Form::focusField(Problem::Field field, const QString &setting)
{
    const auto slot = m_slots.find(placeInForm(field, setting));
    if (slot == m_slots.end() || !slot->second.focus->isVisibleTo(this))
        return false;
    slot->second.focus->setFocus();
    return true;
}

void Form::editTask(const QString &description, const std::function<void(Task &)> &change)
{
    m_context.document.editTask(m_task.key, description, change);
}

QWidget *Form::addField(QWidget *content, Problem::Field field, QWidget *focus, const QString &setting)
{
    Label *problems = (new Label({}, Tone::Danger))->wrapped();
    m_slots[placeInForm(field, setting)] = {problems, focus};
    QWidget *whole = holding(column({content, problems}, 0, theme::tiny));
    addWidget(whole);
    return whole;
}

void Form::showRefusal(Problem::Field field, const QString &message)
{
    m_slots.at(placeInForm(field)).problems->showText(message);
}

QLineEdit *Form::makeTextField(const std::function<void(const QString &)> &commit)
{
    auto *field = new QLineEdit;
    field->setMaxLength(std::numeric_limits<int>::max());
    connect(field, &QLineEdit::editingFinished, this, [field, commit] {
        if (field->isModified()) {
            field->setModified(false);
            commit(field->text());
        }
    });
    return field;
}

QSpinBox *Form::makeNumberField(int minimum, int maximum, const QString &minimumText,
                                const std::function<void(int)> &commit)
{
    auto *field = new QSpinBox;
    field->setRange(minimum, maximum);
    field->setSpecialValueText(minimumText);
    field->setKeyboardTracking(false);
    field->setFocusPolicy(Qt::StrongFocus);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(field, &QSpinBox::valueChanged, this, commit);
    return field;
}

QComboBox *Form::makeChoiceField(const std::function<void(const QString &)> &commit)
{
    auto *field = new QComboBox;
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setMaxVisibleItems(20);
    connect(field, &QComboBox::activated, this, [field, commit] { commit(field->currentData().toString()); });
    return field;
}

QComboBox *Form::makeWarehouseField()
{
    return makeChoiceField([this](const QString &id) {
        // An id that came with an import stands for the same warehouse in all tasks.
        if (const QString old = m_task.warehouse; !m_context.project.catalogs().warehouseIds().contains(old))
            m_context.document.edit(Tr::tr("Change warehouse"),
                                    [&](Job &job) { edits::replaceWarehouse(job, old, id); });
        else
            editTask(Tr::tr("Change warehouse"), [&id](Task &task) { task.warehouse = id; });
    });
}

QCheckBox *Form::makeSwitch(const QString &label, const std::function<void(bool)> &commit)
{
    auto *field = new QCheckBox(label);
    field->setAccessibleName(label);
    connect(field, &QCheckBox::clicked, this, commit);
    return field;
}

Choices Form::warehouseChoices() const
{
    Choices choices;
    for (const QString &id : m_context.project.catalogs().warehouseIds())
        choices.append({id, id});
    return choices;
}

void Form::setText(QLineEdit *field, const QString &text)
{
    if (field->isModified() || field->text() == text)
        return;
    field->setText(text);
    field->setCursorPosition(0);
}

void Form::setNumber(QSpinBox *field, qint64 number)
{
    const QSignalBlocker quiet(field);
    if (field->value() != number)
        field->setValue(int(number));
}

void Form::setChoices(QComboBox *field, const Choices &choices, const QString &current)
{
    Choices wanted = choices;
    if (!current.isEmpty() && std::ranges::find(choices, current, &Choice::value) == choices.end())
        wanted.prepend({current, current});
    Choices shown;
    for (int index = 0; index < field->count(); ++index)
        shown.append({field->itemText(index), field->itemData(index).toString()});
    if (shown != wanted) {
        field->clear();
        for (const auto &[label, value] : std::as_const(wanted))
            field->addItem(label, value);
    }
    field->setCurrentIndex(field->findData(current));
}

} // namespace rowcall
