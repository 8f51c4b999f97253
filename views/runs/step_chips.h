#pragma once

#include "model/history/state.h"

#include <QPushButton>

namespace rowcall {

/// A button for each step of one row, with its state. It is hidden unless there are several.
class StepChips final : public QWidget
{
    Q_OBJECT

public:
    StepChips();

    void showSteps(const QStringList &keys, const QList<State> &states, int current);

signals:
    void chosen(int step);

private:
    QList<QPushButton *> m_chips;
};

} // namespace rowcall
