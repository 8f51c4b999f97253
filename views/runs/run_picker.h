#pragma once

#include "views/runs/run_list.h"

#include <QComboBox>

namespace rowcall {

/// Chooses a run. Closed, it shows the number alone; its list has states, times and parameter values.
class RunPicker final : public QComboBox
{
    Q_OBJECT

public:
    RunPicker(const QString &name, RunList &runs);

    /// `hiddenId` is a run that cannot be chosen.
    void showRun(qint64 runId, qint64 hiddenId = 0);
    QString currentTitle() const;
    void showPopup() override;

signals:
    void chosen(qint64 runId);

private:
    class OtherRuns;

    OtherRuns *m_offered;
};

} // namespace rowcall
