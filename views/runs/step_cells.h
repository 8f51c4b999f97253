#pragma once

#include "views/documents/project.h"
#include "views/grid/page_cache.h"

namespace rowcall {

/// The cells of the iteration table's step columns: a step's state, and how many rows it has returned or
/// handled.
class StepCells
{
public:
    /// `onRead` is called when more counts have come.
    StepCells(Project &project, std::function<void()> onRead);

    void showLoop(const TaskRecord &loop);
    /// Has the counts read again soon, because iterations have changed.
    void refresh();
    QVariant data(int index, const Status &status, int step, int role);

private:
    struct RowCounts
    {
        int attempt = 0;
        QList<qint64> byStep;
    };

    qint64 rowCountOf(int index, const Status &status, int step);

    Project &m_project;
    PageCache<QList<RowCounts>> m_counts;
    QTimer m_delay;
};

} // namespace rowcall
