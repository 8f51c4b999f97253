#pragma once

#include "model/history/records.h"
#include "views/support/widgets.h"

namespace rowcall {

class RunChart;
class RunPicker;

/// Above a run: the choice of run, its state and times, and bars for the latest runs.
class RunBar final : public Bar
{
    Q_OBJECT

public:
    explicit RunBar(QAction *repair);

    /// Newest first.
    void showRuns(const QList<RunSummary> &runs, qint64 currentId);
    void showRun(const RunRecord &run);

signals:
    void chosen(qint64 runId);

private:
    RunPicker *m_picker;
    IconLabel *m_icon;
    Label *m_state;
    Label *m_details;
    Label *m_chartTitle;
    RunChart *m_chart;
};

} // namespace rowcall
