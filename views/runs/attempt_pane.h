#pragma once

#include "views/runs/output_view.h"

#include <QComboBox>

namespace rowcall {

/// The attempts of one task or iteration, read from the history: the latest, or the one that the user picks.
class AttemptPane final : public QWidget
{
    Q_OBJECT

public:
    AttemptPane(Project &project, Commands &commands, QAction *rerun, QAction *fixInput,
                QAction *markWritten);

    /// Reads the subject again only if it or its status has changed, or if it is running.
    void showSubject(const Subject &subject, const Status &status, const QString &title,
                     const StoredRows &loopInputs = {});
    /// Shows a sentence in place of an attempt.
    void showNothing(const QString &title, const QString &hint);

private:
    struct Loaded;

    void load(int number);
    void present(const Loaded &loaded);

    Project &m_project;
    Label *m_title;
    Label *m_hint;
    Label *m_noOutput; ///< Below the buttons, so that they stay in place when it goes.
    QComboBox *m_attempts;
    QPushButton *m_rerun;
    QPushButton *m_childRun;
    OutputView *m_output;
    Subject m_subject;
    StoredRows m_loopInputs;
    Status m_status;
    std::optional<std::pair<Status, qsizetype>> m_presented; ///< With the length of its log.
    RunSummary m_child;
    Request m_request;
};

} // namespace rowcall
