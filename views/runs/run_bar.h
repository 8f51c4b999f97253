#pragma once

#include "model/history/records.h"
#include "views/support/widgets.h"

namespace rowcall {

class RunChart;
class RunList;
class RunPicker;

/// Above a run: the choice of run, its state and times, and bars for the latest runs.
class RunBar final : public Bar
{
    Q_OBJECT

public:
    RunBar(RunList &runs, QAction *repair);

    /// Marks a run as the chosen one, before it has been read.
    void choose(qint64 runId);
    void showRun(const RunRecord &run);

signals:
    void chosen(qint64 runId);

private:
    void refreshChart();

    const RunList &m_runs;
    qint64 m_chosenId = 0;
    RunPicker *m_picker;
    IconLabel *m_icon;
    Label *m_state;
    Label *m_details;
    Label *m_chartTitle;
    RunChart *m_chart;
};

} // namespace rowcall
