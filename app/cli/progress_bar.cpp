#include "app/cli/progress_bar.h"

#include "app/cli/console.h"
#include "model/data/error.h"
#include "model/data/wording.h"

namespace rowcall {
namespace {

constexpr qsizetype barWidth = 24;
constexpr qsizetype lineWidth = 79;

void rewriteLine(const QString &line)
{
    console::write(Stream::Messages, "\r\x1b[K" + abridged(line, lineWidth).toUtf8());
}

} // namespace

ProgressBar::~ProgressBar()
{
    if (m_isVisible)
        rewriteLine({});
}

void ProgressBar::show(const RunRecord &run)
{
    Tally tally;
    QString running;
    for (const TaskRecord &task : run.tasks) {
        ++tally[task.status.state];
        if (task.status.state == State::Running)
            running = task.key;
    }
    for (const TaskRecord &task : run.tasks) {
        if (task.status.state == State::Running && task.iterations.total() > 0) {
            tally = task.iterations;
            running = task.key;
        }
    }
    const qsizetype filled = barWidth * tally.ended() / tally.total();
    QString line = '[' + QString(filled, '#') + QString(barWidth - filled, '.') + "] "
                   + Tr::tr("%1 of %2").arg(grouped(tally.ended()), grouped(tally.total()));
    if (const qint64 failed = tally.failed(); failed > 0)
        line += Tr::tr(", %1 failed").arg(grouped(failed));
    rewriteLine(line + "  " + running);
    m_isVisible = true;
}

} // namespace rowcall
