#include "views/runs/run_bar.h"

#include "model/data/error.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "views/theme/style.h"

#include <QAbstractItemView>
#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>

namespace rowcall {
namespace {

constexpr qsizetype chartedRuns = 10;
constexpr qsizetype listedRuns = 500;
constexpr int barPitch = 15;
constexpr qint64 microsBeforeEstimating = 500'000;

QString startText(const Status &status)
{
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(status.start / 1000);
    return start.toString(start.date() == QDate::currentDate() ? "HH:mm:ss" : "yyyy-MM-dd HH:mm");
}

QString describeRun(const RunSummary &run)
{
    return QStringList{Tr::tr("Run %1").arg(run.id), stateLabel(run.status.state), startText(run.status)}
               .join(" · ")
           + (run.status.duration < 0 ? QString() : " · " + durationText(run.status.duration));
}

/// From the pace of the loops that are running for the first time.
std::optional<qint64> timeLeft(const RunRecord &run)
{
    std::optional<qint64> longest;
    for (const TaskRecord &task : run.tasks) {
        const qint64 elapsed = currentMicroseconds() - task.status.start;
        const qint64 ended = task.iterations.ended();
        if (task.status.state == State::Running && task.status.attempts == 1 && ended > 0
            && elapsed > microsBeforeEstimating)
            longest = std::max(longest.value_or(0), qint64(double(elapsed) / double(ended)
                                                           * double(task.iterations.total() - ended)));
    }
    return longest;
}

} // namespace

/// A bar for each recent run, as high as it was long.
class RunChart final : public QWidget
{
public:
    explicit RunChart(std::function<void(qint64)> choose)
        : m_choose(std::move(choose))
    {
        setAccessibleName(Tr::tr("Recent runs"));
        setMouseTracking(true);
        setCursor(Qt::PointingHandCursor);
    }

    void showRuns(const QList<RunSummary> &newestFirst, qint64 currentId)
    {
        m_runs = newestFirst;
        std::ranges::reverse(m_runs);
        m_currentId = currentId;
        setFixedSize(int(m_runs.size()) * barPitch, theme::controlHeight + 2);
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        constexpr qreal lowest = 6;
        const qreal floor = height() - theme::tiny;
        qint64 longest = 1;
        for (const RunSummary &run : std::as_const(m_runs))
            longest = std::max(longest, run.status.duration);
        QPainter painter(this);
        for (int left = 0; const RunSummary &run : std::as_const(m_runs)) {
            const qreal size =
                lowest + (floor - lowest) * qreal(std::max<qint64>(run.status.duration, 0)) / qreal(longest);
            drawBox(&painter, QRectF(left, floor - size, barPitch - 3, size),
                    theme::color(theme::toneOf(run.status.state)), {}, 2);
            if (run.id == m_currentId)
                painter.fillRect(left, height() - 2, barPitch - 3, 2, theme::color(Tone::Text));
            left += barPitch;
        }
    }

    void mouseMoveEvent(QMouseEvent *event) override { setToolTip(describeRun(runAt(event))); }
    void mousePressEvent(QMouseEvent *event) override { m_choose(runAt(event).id); }

private:
    RunSummary runAt(const QMouseEvent *event) const
    {
        return m_runs.value(std::clamp<qsizetype>(event->pos().x() / barPitch, 0, m_runs.size() - 1));
    }

    std::function<void(qint64)> m_choose;
    QList<RunSummary> m_runs;
    qint64 m_currentId = 0;
};

RunBar::RunBar(QAction *repair)
    : m_picker(new QComboBox)
    , m_icon(new IconLabel)
    , m_state(new Label)
    , m_details(new Label({}, Tone::Muted))
    , m_chartTitle(new Label({}, Tone::Muted))
    , m_chart(new RunChart([this](qint64 id) { emit chosen(id); }))
{
    m_picker->setAccessibleName(tr("Run"));
    m_picker->setProperty(Style::showsFirstPart, true);
    m_picker->setFixedWidth(108);
    m_picker->setMaxVisibleItems(16);
    m_picker->view()->setMinimumWidth(380);
    m_state->setAccessibleName(tr("Run status"));
    add({m_picker, m_icon, m_state, m_details, makeButtonWhileEnabled(repair), nullptr, m_chartTitle,
         m_chart});
    connect(m_picker, &QComboBox::activated, this,
            [this] { emit chosen(m_picker->currentData().toLongLong()); });
}

void RunBar::showRuns(const QList<RunSummary> &runs, qint64 currentId)
{
    m_chart->showRuns(runs.mid(0, chartedRuns), currentId);
    m_chartTitle->setText(runs.size() < 2 ? QString()
                                          : tr("Last %1 runs").arg(std::min(runs.size(), chartedRuns)));
    if (m_picker->view()->isVisible())
        return;
    m_picker->clear();
    for (qsizetype i = 0; i < runs.size(); ++i) {
        if (i < listedRuns || runs[i].id == currentId)
            m_picker->addItem(theme::iconOf(runs[i].status.state), describeRun(runs[i]), runs[i].id);
    }
    m_picker->setCurrentIndex(m_picker->findData(currentId));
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
        details << counted(status.attempts - 1, tr("%1 repair"), tr("%1 repairs"));
    if (run.summary.parentId != 0)
        details << tr("child of run %1").arg(run.summary.parentId);
    for (const auto &[name, value] : run.parameters)
        details << name + " = " + abridged(toText(value), 40);
    m_details->setText(details.join(" · "));
    m_details->setToolTip(plainToolTip(details.join('\n')));
}

} // namespace rowcall
