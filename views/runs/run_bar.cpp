#include "views/runs/run_bar.h"

#include "model/data/temporal.h"
#include "model/data/wording.h"
#include "views/runs/run_chart.h"
#include "views/runs/run_picker.h"
#include "views/runs/run_wording.h"

namespace rowcall {
namespace {

constexpr qsizetype chartedRuns = 10;
constexpr qint64 microsBeforeEstimating = 500'000;

/// From the pace of the loops that are running for the first time.
std::optional<qint64> timeLeft(const RunRecord &run)
{
    std::optional<qint64> longest;
    for (const TaskRecord &task : run.tasks) {
        const qint64 elapsed = currentMicroseconds() - task.status.start;
        const qint64 ended = task.iterations.ended() - task.iterations[State::Unchanged];
        if (task.status.state == State::Running && task.status.attempts == 1 && ended > 0
            && elapsed > microsBeforeEstimating)
            longest = std::max(longest.value_or(0),
                               qint64(double(elapsed) / double(ended)
                                      * double(task.iterations.total() - task.iterations.ended())));
    }
    return longest;
}

} // namespace

RunBar::RunBar(RunList &runs, QAction *repair)
    : m_runs(runs)
    , m_picker(new RunPicker(tr("Run"), runs))
    , m_icon(new IconLabel)
    , m_state(new Label)
    , m_details(new Label({}, Tone::Muted))
    , m_chartTitle(new Label({}, Tone::Muted))
    , m_chart(new RunChart)
{
    m_state->setAccessibleName(tr("Run status"));
    add({m_picker, m_icon, m_state, m_details, makeButtonWhileEnabled(repair), nullptr, m_chartTitle,
         m_chart});
    connect(m_chart, &RunChart::chosen, this, &RunBar::chosen);
    connect(m_picker, &RunPicker::chosen, this, &RunBar::chosen);
    connect(&runs, &RunList::loaded, this, &RunBar::refreshChart);
    connect(&runs, &RunList::announced, this, &RunBar::refreshChart);
}

void RunBar::choose(qint64 runId)
{
    m_chosenId = runId;
    m_picker->showRun(runId);
    refreshChart();
}

void RunBar::refreshChart()
{
    const QList<RunSummary> latest = m_runs.runs().mid(0, chartedRuns);
    m_chart->showRuns(latest, m_chosenId);
    m_chartTitle->setText(latest.size() < 2 ? QString() : Tr::tr("Last %Ln run(s)", nullptr, latest.size()));
}

void RunBar::showRun(const RunRecord &run)
{
    const Status &status = run.summary.status;
    m_icon->setIcon(theme::iconOf(status.state));
    m_state->setText(stateLabel(status.state));
    m_state->setTone(theme::toneOf(status.state));

    QStringList details{tr("started %1").arg(startText(status))};
    if (status.state == State::Running && status.attempts == 1)
        details << durationText(currentMicroseconds() - status.start);
    else if (!isActive(status.state) && status.duration >= 0)
        details << durationText(status.duration);
    if (const std::optional<qint64> left = timeLeft(run))
        details << tr("about %1 left")
                       .arg(durationText(std::max<qint64>(*left / 1'000'000, 1) * 1'000'000).remove(".0"));
    if (run.summary.isPartial)
        details << tr("partial: selected rows only");
    if (status.attempts > 1)
        details << Tr::tr("%Ln repair(s)", nullptr, status.attempts - 1);
    if (run.summary.parentId != 0)
        details << tr("child of run %1").arg(run.summary.parentId);
    details << parameterTexts(run.summary);
    m_details->setText(details.join(" · "));
    m_details->setToolTip(plainToolTip(details.join('\n')));
}

} // namespace rowcall
