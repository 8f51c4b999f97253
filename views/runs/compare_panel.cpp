#include "views/runs/compare_panel.h"

#include "model/data/wording.h"
#include "views/code/code_viewer.h"
#include "views/grid/export_action.h"
#include "views/grid/grid_view.h"
#include "views/runs/result_looks.h"
#include "views/support/dialog.h"

#include <QMenu>
#include <QTabWidget>

namespace rowcall {

ComparePanel::ComparePanel(Project &project, Commands &commands, RunList &runs)
    : LoopView(project)
    , m_runs(runs)
    , m_model(new RowsModel(this))
    , m_other(new RunPicker(tr("Compare with"), runs))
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
        m_choice.otherRunId = runId;
        read();
    });
    connect(m_keyButton->menu(), &QMenu::triggered, this, [this] {
        m_choice.keys.clear();
        for (const QAction *key : m_keyButton->menu()->actions()) {
            if (key->isChecked())
                m_choice.keys << key->data().toString();
        }
        read();
    });
    connect(&project.workspace().history(), &History::runsDeleted, this, [this] { readAgain(); });
}

void ComparePanel::clear()
{
    if (std::exchange(m_choiceLoopId, loop().id) != loop().id)
        m_choice.otherRunId = 0;
    m_choice.step = step();
    present({.obstacle = tr("Reading…")});
}

void ComparePanel::read()
{
    request().start(
        [history = project().sharedHistory(), run = run(), loop = loop(),
         choice = m_choice](const std::stop_token &stop) {
            const RunComparison found = compareRuns(*history, run, loop, choice, stop);
            return std::pair(found, labelledRows(found.comparison));
        },
        [this](const std::pair<RunComparison, RowSet> &found) { present(found.first, found.second); },
        [this](const Error &error) { present({.obstacle = error.message()}); });
}

void ComparePanel::present(const RunComparison &found, const RowSet &rows)
{
    if (found.other.id != 0)
        m_runs.include(found.other);
    m_other->showRun(found.other.id, run().summary.id);
    m_other->setEnabled(m_other->count() > 0);
    showKeys(found.possibleKeys, found.keys);

    const QList<Comparison::Change> &changes = found.comparison.changes;
    m_codeChanges = found.codeChanges;
    const bool codeChanged = !m_codeChanges.isEmpty();
    QStringList findings{
        tr("%1 changed, %2 added, %3 removed, %4 the same")
            .arg(grouped(changes.count(Comparison::Changed)), grouped(changes.count(Comparison::Added)),
                 grouped(changes.count(Comparison::Removed)), grouped(found.comparison.unchanged))};
    if (const qint64 unchanged = loop().iterations[State::Unchanged]; unchanged > 0)
        findings << Tr::tr("%Ln not run again", nullptr, unchanged);
    if (found.stepsDiffer)
        findings << tr("other steps or settings");
    if (found.parametersDiffer)
        findings << tr("other job parameters");
    if (!codeChanged && found.bothRanCode && !found.stepsDiffer)
        findings << tr("same code");
    m_summary->setText(found.obstacle.isEmpty() ? findings.join(" · ") : QString());
    m_codeButton->setVisible(codeChanged);
    m_model->updateRows(rows, lookOf(found.comparison));
    m_empty->setText(found.obstacle.isEmpty() ? tr("No differences") : tr("Nothing to compare"),
                     found.obstacle);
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
    auto *files = new QTabWidget;
    files->setAccessibleName(tr("Changed files"));
    files->setDocumentMode(true);
    for (const auto &[before, after] : std::as_const(m_codeChanges)) {
        files->addTab(holding(row({side(m_other->currentTitle(), before),
                                   side(tr("Run %1").arg(run().summary.id), after)})),
                      plainMenuText(after.path));
    }
    dialog->addWidget(files, 1);
    dialog->closeButton()->setText(tr("Close"));
    dialog->resize(1100, 560);
    dialog->open();
}

} // namespace rowcall
