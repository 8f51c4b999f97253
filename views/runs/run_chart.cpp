#include "views/runs/run_chart.h"

#include "views/runs/run_wording.h"
#include "views/support/widgets.h"
#include "views/theme/style.h"

#include <QMouseEvent>
#include <QPainter>

namespace rowcall {
namespace {

constexpr int barPitch = 15;

} // namespace

RunChart::RunChart()
{
    setAccessibleName(tr("Recent runs"));
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
}

void RunChart::showRuns(const QList<RunSummary> &newestFirst, qint64 currentId)
{
    m_runs = newestFirst;
    std::ranges::reverse(m_runs);
    m_currentId = currentId;
    setFixedSize(int(m_runs.size()) * barPitch, theme::controlHeight + 2);
    update();
}

void RunChart::paintEvent(QPaintEvent *)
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

void RunChart::mouseMoveEvent(QMouseEvent *event)
{
    setToolTip(plainToolTip(describeRun(runAt(event))));
}

void RunChart::mousePressEvent(QMouseEvent *event)
{
    emit chosen(runAt(event).id);
}

RunSummary RunChart::runAt(const QMouseEvent *event) const
{
    return m_runs.value(std::clamp<qsizetype>(event->pos().x() / barPitch, 0, m_runs.size() - 1));
}

} // namespace rowcall
