#include "views/runs/runs_page.h"

#include "model/data/wording.h"
#include "model/job/job_json.h"
#include "views/runs/fix_input_dialog.h"
#include "views/runs/run_dialogs.h"
#include "views/runs/run_looks.h"

namespace rowcall {

RunsPage::RunsPage(Project &project, QString jobKey, Commands &commands, QAction *runNow)
    : m_project(project)
    , m_jobKey(std::move(jobKey))
    , m_repair(commands.offer(Cmd::Repair, this, [this] { previewRepair({}, RepairChoice::Finish); }))
    , m_rerun(commands.offer(Cmd::RerunIteration, this, [this] { rerunSelection(); }))
    , m_fixInput(commands.offer(Cmd::FixInput, this, [this] { fixInput(); }))
    , m_markWritten(commands.offer(Cmd::MarkWritten, this, [this] { markWritten(); }))
    , m_delete(
          commands.offer(Cmd::DeleteRun, this, [this] { askToDeleteRun(this, m_project, m_run.summary.id); }))
    , m_bar(new RunBar(m_repair))
    , m_banner(new Banner)
    , m_canvas(new CanvasView(commands))
    , m_loopTabs(new LoopTabs(project, commands))
    , m_iterations(&m_loopTabs->iterations())
    , m_pane(new AttemptPane(project, commands, m_rerun, m_fixInput, m_markWritten))
{
    m_canvas->setAccessibleName(tr("Run graph"));
    m_iterations->grid().addContextActions({m_rerun, m_fixInput, m_markWritten});
    for (QAction *action : {m_repair, m_rerun, m_fixInput, m_markWritten, m_delete})
        action->setEnabled(false);
    commands.offer(Cmd::DeleteOldRuns, this, [this] { askToDeleteOldRuns(this, m_project, m_runs); });
    m_repair->setToolTip(tr("Run what did not succeed again, and nothing else (F6)"));
    QSplitter *details = makeSplitter("attempt", Qt::Horizontal, {m_loopTabs, m_pane}, {800, 390}, 0);
    addWidget(
        new EmptyState("play", tr("No runs yet"),
                       tr("Each run of this job will be kept here, with the output of every iteration."),
                       {makeButton(runNow, ButtonLook::Primary, tr("Run the job"))}));
    addWidget(holding(
        column({m_bar, m_banner, makeSplitter("runs", Qt::Vertical, {m_canvas, details}, {180, 560}, 1)})));

    m_clock.setInterval(200);
    connect(&m_clock, &QTimer::timeout, this, [this] {
        m_bar->showRun(m_run);
        m_iterations->model().tick();
    });
    connect(&project.workspace().history(), &History::runChanged, this, &RunsPage::updateRun);
    connect(&project.workspace().events(), &WorkspaceEvents::runsMoved, this, &RunsPage::loadRuns);
    connect(&project.workspace().history(), &History::runsDeleted, this, &RunsPage::removeRuns);
    connect(m_loopTabs, &LoopTabs::repairRequested, this,
            [this](const QList<int> &numbers) { previewRepair(numbers, RepairChoice::Finish); });
    connect(m_loopTabs, &LoopTabs::tabChanged, this, [this] {
        m_userHasPicked = true;
        showSelection();
    });
    connect(m_bar, &RunBar::chosen, this, &RunsPage::showRun);
    connect(&m_canvas->jobScene(), &QGraphicsScene::selectionChanged, this, [this] {
        m_userHasPicked = true;
        showSelection();
    });
    connect(m_iterations, &IterationPanel::currentChanged, this, [this] {
        m_userHasPicked |= m_iterations->grid().hasFocus();
        showAttempt();
    });
    connect(&m_iterations->model(), &QAbstractItemModel::dataChanged, this, &RunsPage::showAttempt);
    connect(m_iterations->grid().selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RunsPage::showAttempt);
    loadRuns();
}

void RunsPage::loadRuns()
{
    m_listRequest.start([history = m_project.sharedHistory(),
                         job = m_jobKey](const std::stop_token &) { return history->runs(job); },
                        [this](const QList<RunSummary> &runs) {
                            // What has been announced meanwhile is newer than what was read.
                            const qint64 oldestKnown =
                                m_runs.isEmpty() ? std::numeric_limits<qint64>::max() : m_runs.last().id;
                            std::ranges::copy_if(runs, std::back_inserter(m_runs),
                                                 [=](const RunSummary &run) { return run.id < oldestKnown; });
                            if (!m_runs.isEmpty())
                                showRun(m_wantedId == 0 ? m_runs.first().id : m_wantedId);
                            emit activityChanged();
                        },
                        m_project.reporter());
}

qint64 RunsPage::activeRunId() const
{
    qint64 oldest = 0;
    for (const RunSummary &run : m_runs) {
        if (isActive(run.status.state) && (oldest == 0 || oldest != m_wantedId))
            oldest = run.id;
    }
    return oldest;
}

void RunsPage::showRun(qint64 runId)
{
    m_wantedId = runId;
    m_bar->showRuns(m_runs, runId);
    m_runRequest.start(
        [history = m_project.sharedHistory(), runId](const std::stop_token &) { return history->run(runId); },
        [this](const RunRecord &run) { present(run); }, m_project.reporter());
}

void RunsPage::updateRun(const RunRecord &run)
{
    if (run.summary.job != m_jobKey)
        return;
    const auto place = std::ranges::lower_bound(m_runs, run.summary.id, std::greater(), &RunSummary::id);
    const bool isKnown = place != m_runs.end() && place->id == run.summary.id;
    // Whoever watches the latest run goes on to the next, such as one that a command has started.
    const bool watchesLatest =
        !m_runs.isEmpty() && m_wantedId == m_runs.first().id && !isActive(m_runs.first().status.state);
    if (m_wantedId == 0
        || (!isKnown && watchesLatest && run.summary.id > m_wantedId && run.summary.parentId == 0))
        m_wantedId = run.summary.id;
    if (!isKnown || *place != run.summary) {
        *(isKnown ? place : m_runs.insert(place, run.summary)) = run.summary;
        m_bar->showRuns(m_runs, m_wantedId);
        emit activityChanged();
    }
    if (run.summary.id == m_wantedId) {
        m_runRequest.drop();
        present(run);
    }
}

void RunsPage::present(const RunRecord &run)
{
    if (run.definition != m_run.definition)
        m_job = jobFromJson(run.definition);
    const bool keepsPick = m_userHasPicked && run.summary.id == m_run.summary.id;
    m_run = run;
    const State state = run.summary.status.state;
    setCurrentIndex(1);
    m_bar->showRun(run);
    m_banner->showMessage(run.summary.error);
    m_repair->setEnabled(needsRepair(state));
    m_delete->setEnabled(!isActive(state));
    isActive(state) ? m_clock.start() : m_clock.stop();

    m_canvas->showJob(m_job, [this](const Task &task) { return runLookOf(task, m_run); });
    if (!keepsPick)
        m_canvas->jobScene().select({taskToShowFirst()});
    m_userHasPicked = keepsPick;
    showSelection();
}

QString RunsPage::taskToShowFirst() const
{
    const auto interest = [](const TaskRecord &task) {
        const State state = task.status.state;
        const bool wentWrong = needsRepair(state) && task.status.start != 0;
        return wentWrong                                ? 4
               : task.isLoop && state == State::Running ? 3
               : task.isLoop                            ? 2
               : task.status.start != 0                 ? 1
                                                        : 0;
    };
    const TaskRecord *best = &m_run.tasks.first();
    for (const TaskRecord &task : m_run.tasks) {
        if (interest(task) > interest(*best) || (interest(task) == 1 && interest(*best) == 1))
            best = &task;
    }
    return best->key;
}

const TaskRecord *RunsPage::selectedTask() const
{
    const Task *task = m_job.task(m_canvas->jobScene().selectedKeys().value(0));
    return task ? m_run.task(task->outerKey()) : nullptr;
}

void RunsPage::showSelection()
{
    const TaskRecord *task = selectedTask();
    const bool isLoop = task && task->isLoop;
    if (isLoop)
        m_loopTabs->showLoop(m_run, *task);
    m_loopTabs->setVisible(isLoop);
    m_pane->setVisible(!isLoop || m_loopTabs->wantsOutputPane());
    showAttempt();
}

void RunsPage::showAttempt()
{
    const TaskRecord *task = selectedTask();
    const IterationModel &model = m_iterations->model();
    const int number =
        task && task->isLoop && model.loop().output.id == task->output.id ? m_iterations->currentNumber() : 0;
    const QItemSelection picked = m_iterations->grid().selectionModel()->selection();
    const bool isSeveral = picked.size() > 1 || (!picked.isEmpty() && picked.first().height() > 1);
    m_rerun->setText(number == 0 ? tr("Re-run this task")
                     : isSeveral ? tr("Re-run the selected iterations")
                                 : tr("Re-run this iteration"));
    m_rerun->setEnabled(task && !isActive(m_run.summary.status.state));
    const Status status = number > 0 ? model.statusOf(number).value_or(Status())
                          : task     ? task->status
                                     : Status();
    m_markWritten->setEnabled(m_rerun->isEnabled() && status.state == State::Unconfirmed);
    m_fixInput->setEnabled(m_rerun->isEnabled() && number > 0 && !isSeveral && !m_markWritten->isEnabled());

    if (!task) {
        m_pane->showNothing({}, tr("Select a task to see its output."));
    } else if (number > 0) {
        m_pane->showSubject({task->output.id, number}, status, grouped(number) + " · " + model.nameOf(number),
                            task->output);
    } else if (task->isLoop) {
        const QString hint =
            task->output.count > 0 ? tr("Select an iteration to see its parameters and output.") : QString();
        m_pane->showNothing(task->key, (task->error + "\n\n" + hint).trimmed());
    } else {
        m_pane->showSubject({task->id}, task->status, task->key);
    }
}

void RunsPage::rerunSelection()
{
    const TaskRecord &task = *selectedTask();
    const QList<int> numbers =
        task.isLoop && m_iterations->currentNumber() > 0 ? m_iterations->selectedNumbers() : QList<int>();
    if (numbers.size() > 1)
        previewRepair(numbers, RepairChoice::Rerun);
    else
        emit repairRequested(m_run.summary.id,
                             {{task.key, numbers.isEmpty() ? std::nullopt : std::optional(numbers.first())}});
}

void RunsPage::previewRepair(const QList<int> &numbers, RepairChoice::Action action)
{
    QList<RepairChoice> choices;
    for (const int number : numbers)
        choices.append({.task = selectedTask()->key, .iteration = number, .action = action});
    confirmRepair(this, m_job, m_run, choices,
                  [this, runId = m_run.summary.id, choices] { emit repairRequested(runId, choices); });
}

void RunsPage::markWritten()
{
    const TaskRecord &task = *selectedTask();
    QList<RepairChoice> choices;
    if (!task.isLoop)
        choices.append({.task = task.key, .action = RepairChoice::MarkWritten});
    for (const int number : task.isLoop ? m_iterations->selectedNumbers() : QList<int>()) {
        if (m_iterations->model().statusOf(number).value_or(Status()).state == State::Unconfirmed)
            choices.append({.task = task.key, .iteration = number, .action = RepairChoice::MarkWritten});
    }
    if (!choices.isEmpty())
        confirmWritten(this, choices.size(),
                       [this, runId = m_run.summary.id, choices] { emit repairRequested(runId, choices); });
}

void RunsPage::fixInput()
{
    askToFixInput(
        this, m_project, m_run, *selectedTask(), m_iterations->currentNumber(),
        [this, runId = m_run.summary.id](const RepairChoice &fix) { emit repairRequested(runId, {fix}); });
}

void RunsPage::removeRuns(const QList<qint64> &ids)
{
    const QSet<qint64> gone(ids.begin(), ids.end());
    m_runs.removeIf([&gone](const RunSummary &run) { return gone.contains(run.id); });
    if (!m_runs.isEmpty()) {
        showRun(gone.contains(m_wantedId) ? m_runs.first().id : m_wantedId);
        return;
    }
    m_runRequest.drop();
    m_wantedId = 0;
    m_run = {};
    m_repair->setEnabled(false);
    m_delete->setEnabled(false);
    showSelection();
    setCurrentIndex(0);
}

} // namespace rowcall
