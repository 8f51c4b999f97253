#include "views/runs/compare_panel.h"

#include "model/data/wording.h"
#include "views/editor/code_viewer.h"
#include "views/grid/export_action.h"
#include "views/grid/grid_view.h"
#include "views/support/dialog.h"

#include <QMenu>

namespace rowcall {
namespace {

/// The texts that the iterations' latest attempts ran, which a repair can make several.
QList<Code> codeOf(History &history, const TaskRecord &loop)
{
    QList<Code> texts;
    for (const qint64 id : history.codeIds(loop.output.id))
        texts << history.code(id);
    std::ranges::sort(texts, {}, &Code::text);
    return texts;
}

/// A text that only `own` has, or else any of it.
Code mostTelling(const QList<Code> &own, const QList<Code> &other)
{
    const auto unique = std::ranges::find_if(own, [&other](const Code &code) {
        return std::ranges::find(other, code.text, &Code::text) == other.end();
    });
    return unique == own.end() ? own.value(0) : *unique;
}

} // namespace

struct ComparePanel::Loaded
{
    QList<RunSummary> others;
    qint64 otherId = 0;
    QString obstacle;
    QStringList possibleKeys;
    QStringList keys;
    Comparison comparison;
    std::pair<Code, Code> code;
    bool parametersDiffer = false;
};

ComparePanel::ComparePanel(Project &project, Commands &commands)
    : LoopView(project)
    , m_model(new ComparisonModel(this))
    , m_other(new RunPicker(tr("Compare with")))
    , m_keyButton(makeButton(tr("Key columns")))
    , m_codeButton(makeButton(tr("The code changed"), {}, ButtonLook::Link))
    , m_summary(new Label({}, Tone::Muted))
    , m_stack(new QStackedWidget)
    , m_empty(new EmptyState("split", {}, {}))
{
    m_keyButton->setMenu(new QMenu(m_keyButton));
    auto *choices = new Bar(Tone::Surface, {});
    choices->add({new Label(tr("Before:"), Tone::Muted), m_other, m_keyButton, nullptr,
                  makeButton(offerExport(commands, this, project, *m_model,
                                         [this] { return exportName() + "_compared"; }))});
    auto *findings = new Bar;
    findings->add({m_summary, m_codeButton, nullptr});
    m_stack->addWidget(m_empty);
    m_stack->addWidget(new GridView(tr("Comparison"), m_model, commands));
    setLayout(column({choices, findings, m_stack}));

    connect(m_codeButton, &QPushButton::clicked, this, &ComparePanel::showCode);
    connect(m_other, &RunPicker::chosen, this, [this](qint64 runId) {
        m_otherId = runId;
        read();
    });
    connect(m_keyButton->menu(), &QMenu::triggered, this, [this] {
        m_keys.clear();
        for (const QAction *key : m_keyButton->menu()->actions()) {
            if (key->isChecked())
                m_keys << key->data().toString();
        }
        read();
    });
    connect(&project.workspace().history(), &History::runsDeleted, this, [this] {
        if (isVisible())
            read();
    });
}

void ComparePanel::clear()
{
    m_otherId = 0;
    present({.obstacle = tr("Reading…")});
}

ComparePanel::Loaded ComparePanel::load(History &history, const RunRecord &run, const TaskRecord &loop,
                                        qint64 otherId, const QStringList &keys, const std::stop_token &stop)
{
    Loaded loaded{history.runs(run.summary.job)};
    loaded.others.removeIf([&run](const RunSummary &other) { return other.id == run.summary.id; });
    if (loaded.others.isEmpty())
        return {.obstacle = tr("Run the job again to see what changes between two runs.")};
    auto chosen = std::ranges::find(loaded.others, otherId, &RunSummary::id);
    if (chosen == loaded.others.end())
        chosen = std::ranges::find_if(loaded.others,
                                      [&run](const RunSummary &other) { return other.id < run.summary.id; });
    loaded.otherId = chosen == loaded.others.end() ? loaded.others.last().id : chosen->id;

    const RunRecord other = history.run(loaded.otherId);
    const TaskRecord *otherLoop = other.task(loop.key);
    if (!otherLoop || !otherLoop->isLoop || otherLoop->output.id == 0 || loop.output.id == 0) {
        loaded.obstacle = tr("%1 has no results in one of the two runs.").arg(loop.key);
        return loaded;
    }
    const auto isWhole = [](const TaskRecord &task) {
        return task.iterations[State::Success] == task.output.count;
    };
    const auto status =
        isWhole(*otherLoop) && isWhole(loop) ? StatusColumns::UnlessAllSucceeded : StatusColumns::Always;
    const CombinedResult before = combinedResult(history, *otherLoop, stop, status);
    const CombinedResult after = combinedResult(history, loop, stop, status);
    loaded.possibleKeys = possibleKeys(before, after);
    loaded.keys = keys;
    loaded.keys.removeIf([&loaded](const QString &key) { return !loaded.possibleKeys.contains(key); });
    if (loaded.keys.isEmpty())
        loaded.keys = likelyKeys(before, after);
    if (loaded.keys.isEmpty()) {
        loaded.obstacle = tr("The two runs share no input column by which to match their rows.");
        return loaded;
    }
    loaded.comparison = compareResults(before.rows, after.rows, loaded.keys);
    const QList<Code> oldCode = codeOf(history, *otherLoop);
    const QList<Code> newCode = codeOf(history, loop);
    if (!oldCode.isEmpty() && !newCode.isEmpty())
        loaded.code = {mostTelling(oldCode, newCode), mostTelling(newCode, oldCode)};
    loaded.parametersDiffer = other.summary.parameters != run.summary.parameters;
    return loaded;
}

void ComparePanel::read()
{
    request().start(
        [&history = project().workspace().history(), run = run(), loop = loop(), otherId = m_otherId,
         keys = m_keys](const std::stop_token &stop) {
            return load(history, run, loop, otherId, keys, stop);
        },
        [this](const Loaded &loaded) { present(loaded); },
        [this](const Error &error) { present({.obstacle = error.message()}); });
}

void ComparePanel::present(const Loaded &loaded)
{
    m_other->showRuns(loaded.others, loaded.otherId);
    m_other->setEnabled(m_other->count() > 0);
    showKeys(loaded.possibleKeys, loaded.keys);

    const QList<Comparison::Change> &changes = loaded.comparison.changes;
    m_code = loaded.code;
    const bool codeChanged = m_code.first.text != m_code.second.text;
    QStringList findings{
        tr("%1 changed, %2 added, %3 removed, %4 the same")
            .arg(grouped(changes.count(Comparison::Changed)), grouped(changes.count(Comparison::Added)),
                 grouped(changes.count(Comparison::Removed)), grouped(loaded.comparison.unchanged))};
    if (loaded.parametersDiffer)
        findings << tr("other job parameters");
    if (!codeChanged && !m_code.first.text.isEmpty())
        findings << tr("same code");
    m_summary->setText(loaded.obstacle.isEmpty() ? findings.join(" · ") : QString());
    m_codeButton->setVisible(codeChanged);
    m_model->setComparison(loaded.comparison);
    m_empty->setText(loaded.obstacle.isEmpty() ? tr("No differences") : tr("Nothing to compare"),
                     loaded.obstacle);
    m_stack->setCurrentIndex(changes.isEmpty() ? 0 : 1);
}

void ComparePanel::showKeys(const QStringList &possible, const QStringList &chosen)
{
    m_keyButton->setEnabled(!possible.isEmpty());
    m_keyButton->setText(chosen.isEmpty()
                             ? tr("Key columns")
                             : tr("Match by %1").arg(plainMenuText(abridged(chosen.join(", "), 28))));
    QMenu *menu = m_keyButton->menu();
    if (menu->isVisible())
        return;
    menu->clear();
    for (const QString &name : possible) {
        QAction *key = menu->addAction(plainMenuText(name));
        key->setData(name);
        key->setCheckable(true);
        key->setChecked(chosen.contains(name));
    }
}

void ComparePanel::showCode()
{
    const auto side = [](const QString &title, const Code &code) {
        return labelled(title, makeViewer(title, code));
    };
    auto *dialog = new Dialog(this, tr("The code of the two runs"));
    dialog->addWidget(holding(row({side(m_other->currentTitle(), m_code.first),
                                   side(tr("Run %1").arg(run().summary.id), m_code.second)})),
                      1);
    dialog->closeButton()->setText(tr("Close"));
    dialog->resize(1100, 560);
    dialog->open();
}

} // namespace rowcall
