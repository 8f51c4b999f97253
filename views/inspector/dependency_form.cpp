#include "views/inspector/dependency_form.h"

#include "model/job/graph.h"
#include "model/job/job_edits.h"
#include "views/canvas/task_wording.h"
#include "views/support/dialog.h"
#include "views/theme/style.h"

#include <QMenu>

namespace rowcall {
namespace {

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
        Choices rules;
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

} // namespace

Form *makeDependencyForm(const InspectorContext &context)
{
    return new DependencyForm(context);
}

} // namespace rowcall
