#pragma once

#include "model/history/records.h"

#include <QComboBox>

namespace rowcall {

/// Chooses a run. Closed, it shows the number alone; its list has states, times and parameter values.
class RunPicker final : public QComboBox
{
    Q_OBJECT

public:
    explicit RunPicker(const QString &name);

    void showRuns(const QList<RunSummary> &newestFirst, qint64 currentId);
    QString currentTitle() const;
    void showPopup() override;

signals:
    void chosen(qint64 runId);
};

} // namespace rowcall
