#pragma once

#include "views/canvas/task_editor.h"
#include "views/documents/job_insight.h"
#include "views/support/choices.h"
#include "views/support/commands.h"
#include "views/support/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace rowcall {

constexpr int maxSeconds = 10'000'000;

/// What every part of the inspector works with.
struct InspectorContext
{
    Project &project;
    JobDocument &document;
    JobInsight &insight;
    TaskEditor &editor;
    Commands &commands;
};

/// A group of fields for one task, or for the job. Each change of a field is one undo step.
class Form : public QWidget
{
    Q_OBJECT

public:
    explicit Form(const InspectorContext &context);

    /// Shows the form if it applies. `task` is null for the job.
    void showFor(const Task *task);
    /// False if the form has no such field.
    bool focusField(Problem::Field field, const QString &setting);

protected:
    virtual bool appliesTo(const Task *task) const = 0;
    /// Puts the values of the task, or of the job, into the fields.
    virtual void load() = 0;

    const InspectorContext &context() const { return m_context; }
    const Job &job() const { return m_context.document.job(); }
    /// The task as it was last shown.
    const Task &task() const { return m_task; }
    bool isForJob() const { return m_task.key.isEmpty(); }
    void editTask(const QString &description, const std::function<void(Task &)> &change);

    void addWidget(QWidget *widget) { layout()->addWidget(widget); }
    /// Adds `content` with the problems of `field` under it, or of one of the type's settings.
    QWidget *addField(QWidget *content, Problem::Field field, QWidget *focus, const QString &setting = {});
    /// Shows a refusal in the place of the problems of `field`, until the form is next loaded.
    void showRefusal(Problem::Field field, const QString &message);

    /// These call `commit` when the user has changed the value.
    QLineEdit *makeTextField(const std::function<void(const QString &)> &commit);
    QSpinBox *makeNumberField(int minimum, int maximum, const QString &minimumText,
                              const std::function<void(int)> &commit);
    QComboBox *makeChoiceField(const std::function<void(const QString &)> &commit);
    /// Sets the task's own warehouse.
    QComboBox *makeWarehouseField();
    QCheckBox *makeSwitch(const QString &label, const std::function<void(bool)> &commit);

    Choices warehouseChoices() const;
    /// These leave alone what the user is typing.
    static void setText(QLineEdit *field, const QString &text);
    static void setNumber(QSpinBox *field, qint64 number);
    /// A choice for `current` is added if it is missing.
    static void setChoices(QComboBox *field, const Choices &choices, const QString &current);

private:
    struct Slot
    {
        Label *problems;
        QWidget *focus;
    };

    InspectorContext m_context;
    Task m_task;
    std::map<std::pair<Problem::Field, QString>, Slot> m_slots;
};

} // namespace rowcall
