#pragma once

#include "views/grid/grid_model.h"
#include "views/support/commands.h"

#include <QTableView>

namespace rowcall {

/// The one look and keyboard of all grids, with copying.
class GridView : public QTableView
{
    Q_OBJECT

public:
    /// The grid owns `model` unless that has a parent.
    GridView(const QString &name, GridModel *model, Commands &commands);

    GridModel &gridModel() const { return *m_model; }
    /// Makes the grid as tall as its rows, up to `maxRows`.
    void fitHeightToRows(int maxRows);
    /// Sizes the columns for their headers and first rows, and shares out the room that is left.
    void fitColumns();
    /// Where room is short, the widest columns give way, so that those at the end stay in view.
    void narrowToFit() { m_narrowsToFit = true; }
    void addContextActions(const QList<QAction *> &actions) { m_contextActions += actions; }

    /// Qt would select the column, which says little in a table of records.
    void onHeaderClick(const std::function<void(int column)> &sort);
    /// Makes the Delete key and command remove the selected rows.
    void offerRowDeletion(Commands &commands, const std::function<void(const QList<int> &)> &remove);

    /// In ascending order. Throws for more rows than an edit or the clipboard takes.
    QList<int> selectedRowNumbers() const;
    QList<int> selectedColumnNumbers() const;
    /// Calls `done` once the cells are on the clipboard, if the selection is still the same.
    void copySelection(const std::function<void()> &done = {});

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;
    int sizeHintForColumn(int column) const override;

private:
    void updateHeight();
    bool staysNarrow(int column) const;
    void narrow(QList<int> &widths) const;

    GridModel *m_model;
    QList<QAction *> m_contextActions;
    QAction *m_deleteRows = nullptr;
    /// Where a run of Tab presses began, and the column and row that it has reached.
    int m_tabStartColumn = 0;
    std::optional<QPoint> m_tabbedTo;
    int m_maxRows = 0;
    bool m_narrowsToFit = false;
    bool m_isFitting = false;
    bool m_userHasSized = false;
};

} // namespace rowcall
