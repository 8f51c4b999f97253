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
    const QString ended = grouped(tally.ended());
    const QString total = grouped(tally.total());
    const QString counts = tally.failed() > 0
                               ? Tr::tr("%1 of %2, %Ln failed", nullptr, tally.failed()).arg(ended, total)
                               : Tr::tr("%1 of %2").arg(ended, total);
    rewriteLine('[' + QString(filled, '#') + QString(barWidth - filled, '.') + "] " + counts + "  "
                + running);
    m_isVisible = true;
}

} // namespace rowcall
