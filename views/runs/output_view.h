#pragma once

#include "views/documents/project.h"
#include "views/support/commands.h"
#include "views/support/widgets.h"

namespace rowcall {

/// One attempt, ready to be shown.
struct AttemptView
{
    QString error;
    QByteArray parameters; ///< As in Attempt.
    TaskOutput output;
    /// For each display, where the rest of its rows are, if it has only the first.
    QList<StoredRows> stored;
    Code code;
    ErrorDetails errorDetails;
    QString errorNote; ///< What follows from the error.
};

/// An attempt's error, parameters, and its text, tables and figures in their order.
class OutputView final : public QWidget
{
    Q_OBJECT

public:
    /// Without headings it shows only error and output, as under a notebook's cell.
    OutputView(Project &project, Commands &commands, bool hasHeadings = true);

    void showAttempt(const AttemptView &attempt);
    /// Puts `widget` between the error and the rest.
    void setActions(QWidget *widget);
    /// Lets tables grow beyond their usual height, up to this many pixels.
    void setTableRoom(int height);

private:
    void showError(const AttemptView &attempt);
    void addOutput(const AttemptView &attempt, const QString &heading);
    void addHeading(const QString &text);
    void addParameters(const QByteArray &json);
    void addLog(const QString &text);
    void addTable(const RowSet &rows, const StoredRows &stored);
    void addFigure(const QByteArray &png);
    void addCode(const Code &code);

    Project &m_project;
    Commands &m_commands;
    bool m_hasHeadings;
    int m_tableRows;
    Panel *m_errorBox;
    Label *m_errorTitle;
    QPushButton *m_errorPlace;
    Label *m_errorLine;
    Label *m_errorDetail;
    Label *m_errorNote;
    std::function<void()> m_goToError;
    QWidget *m_content;
};

} // namespace rowcall
