#pragma once

#include "views/runs/comparison_model.h"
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
    ComparePanel(Project &project, Commands &commands);

private:
    struct Loaded;

    void clear() override;
    void read() override;
    static Loaded load(History &history, const RunRecord &run, const TaskRecord &loop, qint64 otherId,
                       const QStringList &keys, const std::stop_token &stop);
    void present(const Loaded &loaded);
    void showKeys(const QStringList &possible, const QStringList &chosen);
    void showCode();

    ComparisonModel *m_model;
    RunPicker *m_other;
    QPushButton *m_keyButton;
    QPushButton *m_codeButton;
    Label *m_summary;
    QStackedWidget *m_stack;
    EmptyState *m_empty;
    qint64 m_otherId = 0; ///< 0 until the user picks one.
    QStringList m_keys;   ///< Likewise empty.
    std::pair<Code, Code> m_code;
};

} // namespace rowcall
