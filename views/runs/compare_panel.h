#pragma once

#include "model/history/run_comparison.h"
#include "views/grid/rows_model.h"
#include "views/runs/loop_view.h"
#include "views/runs/run_picker.h"
#include "views/support/commands.h"
#include "views/support/notices.h"
#include "views/support/widgets.h"

#include <QStackedWidget>

namespace rowcall {

/// The Compare tab: the loop's result against that of another run, at first the one before.
class ComparePanel final : public LoopView
{
    Q_OBJECT

public:
    ComparePanel(Project &project, Commands &commands, RunList &runs);

private:
    void clear() override;
    void read() override;
    void present(const RunComparison &found, const RowSet &rows = {});
    void showKeys(const QStringList &possible, const QStringList &chosen);
    void showCode();

    RunList &m_runs;
    RowsModel *m_model;
    RunPicker *m_other;
    QPushButton *m_keyButton;
    QPushButton *m_codeButton;
    Label *m_summary;
    QStackedWidget *m_stack;
    EmptyState *m_empty;
    ComparisonChoice m_choice;
    qint64 m_choiceLoopId = 0;
    QList<CodeChange> m_codeChanges;
};

} // namespace rowcall
