#include "views/runs/loop_view.h"

namespace rowcall {
namespace {

constexpr int pauseMilliseconds = 1000;

} // namespace

LoopView::LoopView(Project &project)
    : m_project(project)
{
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (!m_request.isRunning())
            readIfStale();
    });
}

void LoopView::showLoop(const RunRecord &run, const TaskRecord &loop, int step)
{
    const bool isOther = loop.id != m_loop.id || loop.output.id != m_loop.output.id || step != m_step;
    const bool hasChanged = isOther || loop.status != m_loop.status || loop.iterations != m_loop.iterations;
    m_run = run;
    m_loop = loop;
    m_step = step;
    m_isStale |= hasChanged;
    if (isOther) {
        m_request.drop();
        clear();
    }
    if (isOther || !isActive(loop.status.state) || !m_pause.isActive())
        readIfStale();
}

QString LoopView::outputName() const
{
    return m_step == wholeRow ? m_loop.key : m_loop.steps.at(m_step).key;
}

QString LoopView::exportName() const
{
    return QString("%1_run_%2").arg(outputName(), QString::number(m_run.summary.id));
}

void LoopView::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    readIfStale();
}

void LoopView::readAgain()
{
    m_isStale = true;
    readIfStale();
}

void LoopView::readIfStale()
{
    m_pause.stop();
    if (!m_isStale || !isVisible())
        return;
    m_isStale = false;
    m_pause.start();
    read();
}

} // namespace rowcall
