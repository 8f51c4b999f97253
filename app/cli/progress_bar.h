#pragma once

#include "model/history/records.h"

namespace rowcall {

/// One line on a terminal's standard error that follows a run, and is wiped at the end.
class ProgressBar
{
public:
    ProgressBar() = default;
    ~ProgressBar();
    Q_DISABLE_COPY_MOVE(ProgressBar)

    void show(const RunRecord &run);

private:
    bool m_isVisible = false;
};

} // namespace rowcall
