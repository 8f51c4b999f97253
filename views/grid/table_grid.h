#pragma once

#include "views/grid/grid_view.h"
#include "views/grid/table_model.h"

#include <QKeyEvent>

namespace rowcall {

/// The grid in which a table is edited, with a spreadsheet's commands.
class TableGrid final : public GridView
{
    Q_OBJECT

public:
    TableGrid(TableModel *model, Commands &commands);

    QAction *addRowAction() const { return m_addRow; }
    QAction *addColumnAction() const { return m_addColumn; }

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// It sees the selected rows and the selected columns of TableEdits.
    using SelectionChange =
        std::function<void(TableEdits &, const QList<TableModel::RowHandle> &, const QList<int> &)>;

    void offerCommands(Commands &commands);
    void editSelection(const QString &description, const SelectionChange &change);
    void typeEarlyKeys();
    void setSelectionToNull();
    void deleteRows();
    void duplicateRows();
    void fillDown();
    void paste();
    void startNewRow();
    void dropColumn();
    void sortBy(int column, std::optional<Qt::SortOrder> order);
    void showHeaderMenu(QPoint point);

    TableModel &m_model;
    QAction *m_addRow = nullptr;
    QAction *m_addColumn = nullptr;
    QList<QAction *> m_editActions;
    QList<QAction *> m_columnActions;
    QList<QAction *> m_headerActions;
    std::vector<std::unique_ptr<QKeyEvent>> m_earlyKeys; ///< Typed before the table had been read.
};

} // namespace rowcall
