#include "views/inspector/inspector.h"

#include "model/data/wording.h"
#include "model/job/loop_inputs.h"
#include "views/inspector/dependency_form.h"
#include "views/inspector/identity_form.h"
#include "views/inspector/job_form.h"
#include "views/inspector/key_form.h"
#include "views/inspector/parameter_form.h"
#include "views/inspector/retry_form.h"
#include "views/inspector/target_form.h"
#include "views/inspector/transaction_form.h"
#include "views/inspector/try_form.h"
#include "views/inspector/type_forms.h"
#include "views/support/typing.h"

#include <QApplication>

namespace rowcall {

Inspector::Inspector(const InspectorContext &context)
    : m_context(context)
    , m_title(new Label({}, Tone::Text, QFont::DemiBold, 1))
    , m_subtitle((new Label({}, Tone::Muted))->wrapped())
    , m_problems((new Label({}, Tone::Danger))->wrapped())
{
    m_forms = {makeJobForm(context), new ParameterForm(context, true), makeIdentityForm(context),
               makeTargetForm(context, false), makeDependencyForm(context)};
    for (const TaskType *type : TaskType::all()) {
        if (Form *form = makeTypeForm(context, *type))
            m_forms << form;
    }
    m_forms << makeKeyForm(context) << new ParameterForm(context, false) << makeTryForm(context)
            << makeTransactionForm(context) << makeRetryForm(context);
    QVBoxLayout *content =
        column({holding(column({m_title, m_subtitle, m_problems}, 0, 2))}, theme::large, theme::medium);
    for (Form *form : std::as_const(m_forms))
        content->addWidget(form);
    content->addStretch(1);
    setLayout(column({scrolling(holding(content))}));
    setMinimumWidth(320);
    connect(&context.project.files(), &WorkspaceFiles::changed, this, &Inspector::refresh);
    connect(&context.insight, &JobInsight::rowChosen, this, &Inspector::refresh);
}

void Inspector::showTasks(const QStringList &keys)
{
    // What is being typed belongs to the task that is about to be left.
    if (keys != m_keys && isAncestorOf(QApplication::focusWidget())
        && m_context.document.job().task(m_keys.value(0)))
        finishTyping();
    m_keys = keys;
    refresh();
}

void Inspector::focusField(Problem::Field field, const QString &setting)
{
    // A form may hold another.
    for (Form *form : findChildren<Form *>()) {
        if (form->isVisibleTo(this) && form->focusField(field, setting))
            return;
    }
}

QString Inspector::describe(const Task &task) const
{
    const QList<const Task *> steps = m_context.document.job().stepsOf(task.outerKey());
    if (task.isNested() && steps.size() > 1)
        return tr("Step %1 of %2 · %3").arg(grouped(steps.indexOf(&task) + 1), task.parent, task.type->label);
    if (task.isNested())
        return tr("Runs once for each row of %1").arg(task.parent);
    if (task.isLoop())
        return steps.size() > 1 ? tr("Runs its steps in order for each input")
                                : tr("Runs the task inside it once for each input");
    if (task.isCondition())
        return tr("Sends the run down its true or its false branch");
    for (const Task &loop : m_context.document.job().tasks) {
        if (lookupOf(loop) == task.key)
            return tr("Gives %1 its rows").arg(loop.key);
    }
    return tr("Runs once");
}

void Inspector::refresh()
{
    const Task *task = m_keys.size() == 1 ? m_context.document.job().task(m_keys.first()) : nullptr;
    const bool isSeveral = m_keys.size() > 1;
    m_title->setText(task        ? task->key
                     : isSeveral ? Tr::tr("%Ln task(s)", nullptr, m_keys.size())
                                 : tr("Job"));
    m_subtitle->setText(task ? describe(*task)
                        : isSeveral
                            ? tr("Move, copy, duplicate or delete them together. Select one to edit it.")
                            : tr("Select a task to edit it. In a terminal this job is: rowcall run %1")
                                  .arg(m_context.document.key()));
    QStringList problems;
    for (const Problem &problem : m_context.insight.problemsOf(task ? task->key : QString())) {
        if (task && (problem.field == Problem::Field::None || problem.field == Problem::Field::Type))
            problems << problem.message;
    }
    m_problems->showText(problems.join('\n'));
    for (Form *form : std::as_const(m_forms)) {
        if (isSeveral)
            form->hide();
        else
            form->showFor(task);
    }
}

} // namespace rowcall
