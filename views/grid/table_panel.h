#pragma once

#include "views/grid/table_grid.h"
#include "views/support/notices.h"
#include "views/support/widgets.h"

namespace rowcall {

/// A table's grid with its title, tools and unsaved changes: under the canvas, and as a page of its own.
class TablePanel final : public QWidget
{
    Q_OBJECT

public:
    /// `role` is the word for it in the title, such as "control table".
    TablePanel(Project &project, const TableName &name, QString role, Commands &commands);

    TableModel &model() const { return *m_model; }
    TableGrid &grid() const { return *m_grid; }
    Bar &toolBar() const { return *m_toolBar; }

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    Bar *buildSearchBar(Commands &commands);
    Bar *buildPendingBar(Commands &commands);
    static void openSearch(QLineEdit *field);
    void findNext();
    void showSql();
    void refresh();

    Project &m_project;
    Commands &m_commands;
    TableDocument &m_document;
    QString m_role;
    TableModel *m_model;
    TableGrid *m_grid;
    Bar *m_toolBar;
    Label *m_summary;
    Banner *m_notice;
    QLineEdit *m_filterField = nullptr;
    QLineEdit *m_findField = nullptr;
    Label *m_findResult = nullptr;
    Bar *m_pendingBar = nullptr;
    Label *m_pendingText = nullptr;
    QPushButton *m_stopSaving = nullptr;
    QList<QAction *> m_pendingActions;
};

} // namespace rowcall
