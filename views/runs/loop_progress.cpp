#include "views/runs/loop_progress.h"

namespace rowcall {
namespace {

// The first read fills the screen at once; the others are long, yet let a running job's records through.
constexpr int firstReadCount = 500;
constexpr int readCount = 50'000;

} // namespace

LoopProgress::LoopProgress(Project &project)
    : m_project(project)
{
    connect(&project.workspace().history(), &History::iterationsChanged, this,
            [this](const QList<IterationChange> &changes) {
                bool isOurs = false;
                for (const auto &[subject, status] : changes) {
                    if (subject.owner == m_loop.output.id) {
                        merge(subject.iteration - 1, status);
                        isOurs = true;
                    }
                }
                if (isOurs)
                    emit changed();
            });
}

void LoopProgress::watch(const TaskRecord &loop)
{
    const TaskRecord before = std::exchange(m_loop, loop);
    if (before.output.id != loop.output.id) {
        m_statuses.assign(size_t(loop.output.count), {});
        m_loaded = 0;
        loadMore();
    }
    if (before.output.id != loop.output.id || before.status.state != loop.status.state)
        emit changed();
}

std::optional<Status> LoopProgress::statusAt(int index) const
{
    Status status = m_statuses.at(size_t(index));
    if (status.state != State::Queued)
        return status;
    status.state = m_loop.waitingState();
    return index < m_loaded ? std::optional(status) : std::nullopt;
}

// What is read and what is announced can arrive in either order, so the further of the two counts.
void LoopProgress::merge(qsizetype index, const Status &status)
{
    Status &known = m_statuses.at(size_t(index));
    // An attempt runs from step to step, ends, and may then be put out of date.
    const auto progressOf = [](const Status &of) {
        return std::tuple(of.attempts, of.state == State::Queued, of.state != State::Running, of.step);
    };
    if (known == Status() || progressOf(status) >= progressOf(known))
        known = status;
}

void LoopProgress::loadMore()
{
    m_request.drop();
    if (isLoaded())
        return;
    m_request.start([history = m_project.sharedHistory(), id = m_loop.output.id, first = m_loaded,
                     wanted = std::min(m_loaded == 0 ? firstReadCount : readCount, count() - m_loaded)](
                        const std::stop_token &) { return history->statuses(id, first, wanted); },
                    [this](const QList<Status> &statuses) {
                        for (const Status &status : statuses)
                            merge(m_loaded++, status);
                        loadMore();
                        emit changed();
                    },
                    m_project.reporter());
}

} // namespace rowcall
