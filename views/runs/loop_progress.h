#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// The status of each iteration of one loop: read from the history in the background, then kept live.
class LoopProgress final : public QObject
{
    Q_OBJECT

public:
    explicit LoopProgress(Project &project);

    /// Follows `loop`. Called again for the same inputs, it only takes the loop's new state.
    void watch(const TaskRecord &loop);

    const TaskRecord &loop() const { return m_loop; }
    int count() const { return int(m_statuses.size()); }
    /// Nothing until it has been read.
    std::optional<Status> statusAt(int index) const;
    /// An iteration without an attempt has the default.
    const std::vector<Status> &statuses() const { return m_statuses; }
    bool isLoaded() const { return m_loaded == count(); }

signals:
    void changed();

private:
    void loadMore();
    void merge(qsizetype index, const Status &status);

    Project &m_project;
    TaskRecord m_loop;
    std::vector<Status> m_statuses;
    int m_loaded = 0;
    Request m_request;
};

} // namespace rowcall
