#include "views/inspector/task_forms.h"

#include "model/job/graph.h"
#include "model/job/job_edits.h"
#include "views/design/design_looks.h"
#include "views/documents/file_operations.h"
#include "views/inspector/reference_completer.h"
#include "views/support/dialog.h"
#include "views/support/disclosure.h"
#include "views/theme/style.h"

#include <QMenu>

namespace rowcall {
namespace {

constexpr int maxSeconds = 10'000'000;

class IdentityForm final : public Form
{
public:
    explicit IdentityForm(const InspectorContext &context)
        : Form(context)
        , m_name(makeTextField([this](const QString &name) { rename(name.trimmed()); }))
        , m_kind(makeChoiceField([this](const QString &kind) {
            if (kind != task().kind)
                this->context().document.edit(Tr::tr("Change type"),
                                              [&](Job &job) { edits::changeKind(job, task().key, kind); });
        }))
        , m_warehouse(makeChoiceField([this](const QString &id) { chooseWarehouse(id); }))
        , m_warehouseField(labelled(Tr::tr("Warehouse"), m_warehouse))
    {
        addField(labelled(Tr::tr("Task name"), m_name), Problem::Field::Name, m_name);
        addField(holding(row({labelled(Tr::tr("Type"), m_kind), m_warehouseField})),
                 Problem::Field::Warehouse, m_warehouse);
    }

protected:
    bool appliesTo(const Task *task) const override { return task != nullptr; }

    void load() override
    {
        setText(m_name, task().key);
        Parameters kinds;
        for (const TaskKind *kind : TaskKind::all()) {
            if (kind->isNestable() || !task().isNested())
                kinds.append({kind->label, kind->field});
        }
        setChoices(m_kind, kinds, task().kind);
        Parameters warehouses;
        for (const QString &id : context().project.warehouseIds())
            warehouses.append({id, id});
        setChoices(m_warehouse, warehouses, task().warehouse);
        m_warehouseField->setVisible(task().hasCode());
    }

private:
    void chooseWarehouse(const QString &id)
    {
        // An id that came with an import stands for the same warehouse in all tasks.
        if (const QString old = task().warehouse; !context().project.warehouseIds().contains(old))
            context().document.edit(Tr::tr("Change warehouse"),
                                    [&](Job &job) { edits::replaceWarehouse(job, old, id); });
        else
            editTask(Tr::tr("Change warehouse"), [&id](Task &task) { task.warehouse = id; });
    }

    void rename(const QString &name)
    {
        try {
            context().editor.rename(QString(task().key), name);
        } catch (const Error &error) {
            showRefusal(Problem::Field::Name, error.message());
        }
    }

    QLineEdit *m_name;
    QComboBox *m_kind;
    QComboBox *m_warehouse;
    QWidget *m_warehouseField;
};

class TargetForm final : public Form
{
public:
    explicit TargetForm(const InspectorContext &context)
        : Form(context)
        , m_label(new Label({}, Tone::Muted))
        , m_target(makeChoiceField(
              [this](const QString &path) { path == createNew ? askForNewFile() : choose(path); }))
        , m_open(makeButton(Tr::tr("Open it"), "pencil", ButtonLook::Icon))
    {
        m_target->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QHBoxLayout *line = row({m_target, m_open}, 0, theme::tiny);
        line->setStretch(0, 1);
        addField(holding(column({m_label, holding(line)}, 0, theme::tiny)), Problem::Field::Path, m_target);
        connect(m_open, &QPushButton::clicked, this,
                [this] { emit this->context().project.showRequested(Project::itemOf(task())); });
    }

protected:
    bool appliesTo(const Task *task) const override { return task && task->isNestable(); }

    void load() override
    {
        Project &project = context().project;
        const TaskKind &kind = *TaskKind::find(task().kind);
        const QString label = kind.noun.first(1).toUpper() + kind.noun.sliced(1);
        Parameters choices;
        for (const QString &path : project.codePaths(kind))
            choices.append({kind.nameOf(path), path});
        for (const QString &key : task().runsJob() ? project.jobKeys() : QStringList()) {
            if (key != context().document.key())
                choices.append({project.job(key).title(), key});
        }
        if (kind.hasCode())
            choices.append({Tr::tr("New %1…").arg(kind.noun), createNew});
        m_label->setText(label);
        m_target->setAccessibleName(label);
        m_target->setPlaceholderText(Tr::tr("Choose a %1").arg(kind.noun));
        setChoices(m_target, choices, task().path);
        m_open->setEnabled(!task().path.isEmpty());
    }

private:
    static constexpr auto createNew = "\n";

    void choose(const QString &path) { context().editor.setTarget(QString(task().key), path); }

    void askForNewFile()
    {
        load();
        const Item::Kind kind = task().kind == TaskKind::sql().field ? Item::Query : Item::Notebook;
        askForName(this, Tr::tr("New %1").arg(TaskKind::find(task().kind)->noun), Tr::tr("Create"),
                   task().key, [this, kind](const QString &name) {
                       const Item item = files::create(context().project, kind, name);
                       choose(item.id);
                       emit context().project.showRequested(item);
                   });
    }

    Label *m_label;
    QComboBox *m_target;
    QPushButton *m_open;
};

class ConditionForm final : public Form
{
public:
    explicit ConditionForm(const InspectorContext &context)
        : Form(context)
        , m_left(makeTextField(setter(&Condition::left)))
        , m_operator(makeChoiceField(setter(&Condition::op)))
        , m_right(makeTextField(setter(&Condition::right)))
    {
        for (QLineEdit *side : {m_left, m_right}) {
            side->setPlaceholderText(Tr::tr("A value, or {{ for a reference"));
            completeReferences(side, [this] { return referencesFor(this->context(), task().key); });
        }
        addField(holding(column({labelled(Tr::tr("If"), m_left), labelled(Tr::tr("Operator"), m_operator),
                                 labelled(Tr::tr("Compared with"), m_right)},
                                0, theme::medium)),
                 Problem::Field::Condition, m_left);
    }

protected:
    bool appliesTo(const Task *task) const override { return task && task->isCondition(); }

    void load() override
    {
        Parameters operators;
        for (const auto &[name, sign] : Condition::operators())
            operators.append(
                {sign + "   " + (name.contains("THAN") ? Tr::tr("as numbers") : Tr::tr("as text")), name});
        setText(m_left, task().condition.left);
        setChoices(m_operator, operators, task().condition.op);
        setText(m_right, task().condition.right);
    }

private:
    std::function<void(const QString &)> setter(QString Condition::*part)
    {
        return [this, part](const QString &text) {
            editTask(Tr::tr("Change condition"), [&](Task &task) { task.condition.*part = text; });
        };
    }

    QLineEdit *m_left;
    QComboBox *m_operator;
    QLineEdit *m_right;
};

class DependencyForm final : public Form
{
public:
    explicit DependencyForm(const InspectorContext &context)
        : Form(context)
        , m_dependencies(makeButton(QString()))
        , m_runIf(makeChoiceField([this](const QString &rule) {
            editTask(Tr::tr("Change run if"), [&rule](Task &task) { task.runIf = RunIf(rule.toInt()); });
        }))
        , m_runIfField(labelled(Tr::tr("Run if dependencies"), m_runIf))
    {
        m_dependencies->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_dependencies->setProperty(Style::startsAtLeft, true);
        m_dependencies->setMenu(new QMenu(this));
        connect(m_dependencies->menu(), &QMenu::aboutToShow, this,
                [this] { fillMenu(*m_dependencies->menu()); });
        addField(holding(row({labelled(Tr::tr("Depends on"), m_dependencies), m_runIfField})),
                 Problem::Field::DependsOn, m_dependencies);
    }

protected:
    bool appliesTo(const Task *task) const override
    {
        return task && (!task->isNested() || !task->dependsOn.isEmpty());
    }

    void load() override
    {
        m_dependencies->setText(task().dependsOn.isEmpty() ? Tr::tr("Nothing")
                                                           : plainMenuText(task().dependsOn.join(", ")));
        Parameters rules;
        for (const QString &label : runIfLabels())
            rules.append({label, QString::number(rules.size())});
        setChoices(m_runIf, rules, QString::number(int(task().runIf)));
        m_runIfField->setVisible(!task().dependsOn.isEmpty());
    }

private:
    void fillMenu(QMenu &menu)
    {
        menu.clear();
        const Graph graph(job());
        QStringList keys = graph.keys() + task().dependsOn;
        keys.removeDuplicates();
        keys.removeAll(task().key);
        for (const QString &key : std::as_const(keys)) {
            const bool isCondition = job().task(key) && job().task(key)->isCondition();
            const bool wouldCycle =
                !task().dependsOn.contains(key) && graph.upstreamOf(key).contains(task().key);
            for (const bool outcome : isCondition ? QList{true, false} : QList{true}) {
                const QString label = !isCondition ? key
                                      : outcome    ? Tr::tr("%1 is true").arg(key)
                                                   : Tr::tr("%1 is false").arg(key);
                QAction *choice = menu.addAction(
                    plainMenuText(wouldCycle ? Tr::tr("%1 (would make a cycle)").arg(label) : label));
                choice->setCheckable(true);
                choice->setChecked(task().dependsOn.contains(key)
                                   && (!isCondition || task().outcomes.value(key, true) == outcome));
                choice->setEnabled(!wouldCycle);
                connect(choice, &QAction::triggered, this, [this, key, outcome](bool isWanted) {
                    context().document.edit(Tr::tr("Change dependencies"), [&](Job &job) {
                        isWanted ? edits::connectTasks(job, key, task().key, outcome)
                                 : edits::disconnectTasks(job, key, task().key);
                    });
                });
            }
        }
        if (keys.isEmpty())
            menu.addAction(Tr::tr("There is no other task yet"))->setEnabled(false);
    }

    QPushButton *m_dependencies;
    QComboBox *m_runIf;
    QWidget *m_runIfField;
};

class RetryForm final : public Form
{
public:
    explicit RetryForm(const InspectorContext &context)
        : Form(context)
        , m_retries(makeNumberField(
              -1, 1'000'000, Tr::tr("Endless"),
              [this](int number) { change([=](Task &task) { task.retry.maxRetries = number; }); }))
        , m_interval(makeNumberField(
              0, std::numeric_limits<int>::max(), {},
              [this](int number) { change([=](Task &task) { task.retry.minIntervalMillis = number; }); }))
        , m_timeout(makeNumberField(
              0, maxSeconds, Tr::tr("None"),
              [this](int number) { change([=](Task &task) { task.timeoutSeconds = number; }); }))
        , m_onTimeout(
              makeSwitch(Tr::tr("Retry after a timeout"),
                         [this](bool isOn) { change([=](Task &task) { task.retry.onTimeout = isOn; }); }))
        , m_disabled(makeSwitch(Tr::tr("Disabled: runs leave this task out"),
                                [this](bool isOn) {
                                    editTask(Tr::tr("Disable or enable"),
                                             [isOn](Task &task) { task.disabled = isOn; });
                                }))
        , m_section(new Disclosure(Tr::tr("Retries and timeout"),
                                   holding(column({holding(row({labelled(Tr::tr("Retries"), m_retries),
                                                                labelled(Tr::tr("Interval (ms)"), m_interval),
                                                                labelled(Tr::tr("Timeout (s)"), m_timeout)})),
                                                   m_onTimeout},
                                                  0, theme::small))))
    {
        addField(m_section, Problem::Field::Retries, m_section);
        addWidget(m_disabled);
    }

protected:
    bool appliesTo(const Task *task) const override { return task != nullptr; }

    void load() override
    {
        const QString summary = describeRetries(task());
        setNumber(m_retries, task().retry.maxRetries);
        setNumber(m_interval, task().retry.minIntervalMillis);
        setNumber(m_timeout, task().timeoutSeconds);
        m_onTimeout->setChecked(task().retry.onTimeout);
        m_disabled->setChecked(task().disabled);
        m_disabled->setVisible(!task().isNested() || task().disabled);
        m_section->setSummary(summary.isEmpty() ? Tr::tr("none") : summary);
        m_section->setVisible(task().isNestable() || !summary.isEmpty());
    }

private:
    void change(const std::function<void(Task &)> &edit)
    {
        editTask(Tr::tr("Change retries or timeout"), edit);
    }

    QSpinBox *m_retries;
    QSpinBox *m_interval;
    QSpinBox *m_timeout;
    QCheckBox *m_onTimeout;
    QCheckBox *m_disabled;
    Disclosure *m_section;
};

class JobForm final : public Form
{
public:
    explicit JobForm(const InspectorContext &context)
        : Form(context)
        , m_name(makeTextField(
              [this](const QString &name) { change([&name](Job &job) { job.name = name.trimmed(); }); }))
        , m_timeout(
              makeNumberField(0, maxSeconds, Tr::tr("None"),
                              [this](int number) { change([=](Job &job) { job.timeoutSeconds = number; }); }))
        , m_concurrentRuns(makeNumberField(
              1, 1000, {}, [this](int number) { change([=](Job &job) { job.maxConcurrentRuns = number; }); }))
    {
        addField(labelled(Tr::tr("Job name"), m_name), Problem::Field::Name, m_name);
        addField(holding(row({labelled(Tr::tr("Timeout (s)"), m_timeout),
                              labelled(Tr::tr("Runs at a time"), m_concurrentRuns)})),
                 Problem::Field::Retries, m_timeout);
    }

protected:
    bool appliesTo(const Task *task) const override { return task == nullptr; }

    void load() override
    {
        setText(m_name, job().name);
        setNumber(m_timeout, job().timeoutSeconds);
        setNumber(m_concurrentRuns, job().maxConcurrentRuns);
    }

private:
    void change(const std::function<void(Job &)> &edit)
    {
        context().document.edit(Tr::tr("Change job settings"), edit);
    }

    QLineEdit *m_name;
    QSpinBox *m_timeout;
    QSpinBox *m_concurrentRuns;
};

} // namespace

Form *makeIdentityForm(const InspectorContext &context)
{
    return new IdentityForm(context);
}

Form *makeTargetForm(const InspectorContext &context)
{
    return new TargetForm(context);
}

Form *makeConditionForm(const InspectorContext &context)
{
    return new ConditionForm(context);
}

Form *makeDependencyForm(const InspectorContext &context)
{
    return new DependencyForm(context);
}

Form *makeRetryForm(const InspectorContext &context)
{
    return new RetryForm(context);
}

Form *makeJobForm(const InspectorContext &context)
{
    return new JobForm(context);
}

} // namespace rowcall
