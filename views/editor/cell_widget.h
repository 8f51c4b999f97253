#pragma once

#include "views/code/code_editor.h"
#include "views/runs/output_view.h"

namespace rowcall {

/// One cell of a notebook: its code, and under it what the last run made of it.
class CellWidget final : public Panel
{
    Q_OBJECT

public:
    CellWidget(Project &project, Commands &commands);

    CodeEditor &editor() const { return *m_editor; }
    /// The cell as it was read, with the editor's text.
    NotebookCell cell() const;
    void setCell(const NotebookCell &cell);
    void setLanguage(Language language);
    void showOutput(const AttemptView &output);
    /// Adds a button to the cell's heading.
    void addButton(QAction *action, const QString &icon);

private:
    NotebookCell m_cell;
    CodeEditor *m_editor;
    Label *m_language;
    QHBoxLayout *m_heading;
    OutputView *m_output;
    std::optional<std::tuple<QString, qsizetype, qsizetype>> m_shownOutput;
};

} // namespace rowcall
