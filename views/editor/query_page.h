#pragma once

#include "views/code/code_editor.h"
#include "views/documents/page.h"
#include "views/editor/editor_session.h"
#include "views/editor/parameter_bar.h"
#include "views/grid/rows_model.h"
#include "views/support/notices.h"
#include "views/warehouses/warehouse_picker.h"

#include <QStackedWidget>

namespace rowcall {

/// The SQL editor for one saved query. It keeps one session, in which each statement commits.
class QueryPage final : public Page
{
    Q_OBJECT

public:
    QueryPage(Project &project, CodeDocument &document, Commands &commands);

    void goToLine(int line, int cell) override;
    QString unfinishedWork() const override;
    void prepareForClosing() override;

protected:
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *buildResultPane(Commands &commands);
    void showDocument();
    void run();
    void showAnswer(const EditorSession::Answer &answer);
    void releaseLocks();
    void showSummary();
    void setRunning(bool isRunning);

    Project &m_project;
    CodeDocument &m_document;
    CodeEditor *m_editor;
    WarehousePicker *m_warehouse;
    ParameterBar *m_parameters;
    RowsModel *m_rows;
    Label *m_summary;
    Banner *m_error;
    QStackedWidget *m_results = nullptr;
    EmptyState *m_noRows = nullptr;
    QAction *m_cancel = nullptr;
    QList<QAction *> m_runActions;
    QString m_timing;
    std::shared_ptr<EditorSession> m_session;
    QTimer m_lockTimer; ///< Runs while unread rows may hold locks.
    Request m_release;
    Request m_request;
};

} // namespace rowcall
