#pragma once

#include "views/documents/page.h"
#include "views/editor/cell_widget.h"
#include "views/editor/parameter_bar.h"
#include "views/support/notices.h"
#include "views/warehouses/warehouse_picker.h"

namespace rowcall {

/// The notebook editor: widget fields, cells with their output, and Run all.
class NotebookPage final : public Page
{
    Q_OBJECT

public:
    NotebookPage(Project &project, CodeDocument &document, Commands &commands);

    QString unfinishedWork() const override;
    void goToLine(int line, int cell) override;

private:
    struct Outcome
    {
        TaskOutput output;
        QString error;
        ErrorDetails errorDetails;
    };

    /// What a running notebook has made so far, handed from its thread to this one.
    struct Progress
    {
        std::mutex mutex;
        TaskOutput output;
    };

    void showDocument();
    CellWidget *insertCell(qsizetype index, const NotebookCell &cell);
    void removeCell(CellWidget *cell);
    void moveCell(CellWidget *cell, int distance);
    void storeCells();
    QList<CodeEditor *> editorsFromCurrent() const;
    void run();
    void showOutcome(const Outcome &outcome);
    void setRunning(bool isRunning);

    Project &m_project;
    CodeDocument &m_document;
    Commands &m_commands;
    Notebook m_notebook;
    std::optional<QString> m_shownText;
    QList<CellWidget *> m_cells;
    QPointer<CellWidget> m_current;
    QVBoxLayout *m_list;
    QScrollArea *m_scroller;
    WarehousePicker *m_warehouse;
    ParameterBar *m_widgets;
    Banner *m_notice;
    Label *m_status;
    QAction *m_run;
    QAction *m_cancel;
    QTimer m_refreshTimer;
    std::shared_ptr<Progress> m_progress;
    Request m_request;
};

} // namespace rowcall
