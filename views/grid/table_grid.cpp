#include "views/grid/table_grid.h"

#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/table/local_text.h"
#include "views/grid/cell_delegate.h"
#include "views/grid/column_dialog.h"
#include "views/support/buttons.h"
#include "views/support/typing.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>

#include <QMenu>

namespace rowcall {
namespace {

using RowHandles = QList<TableModel::RowHandle>;

} // namespace

TableGrid::TableGrid(TableModel *model, Commands &commands)
    : GridView(tr("Table %1").arg(model->document().title()), model, commands)
    , m_model(*model)
{
    setItemDelegate(new CellDelegate(this));
    setTabKeyNavigation(true);
    verticalHeader()->show();
    offerCommands(commands);

    onHeaderClick([this](int column) { sortBy(column, std::nullopt); });
    horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(horizontalHeader(), &QWidget::customContextMenuRequested, this, &TableGrid::showHeaderMenu);
    const auto refresh = [this] {
        for (QAction *action : std::as_const(m_editActions))
            action->setEnabled(m_model.isEditable());
        // On a server, columns are changed in its own SQL.
        for (QAction *action : std::as_const(m_columnActions))
            action->setEnabled(m_model.isEditable() && m_model.document().name().isLocal());
        fitColumns();
    };
    connect(model, &TableModel::loaded, this, refresh);
    connect(model, &TableModel::loaded, this, &TableGrid::typeEarlyKeys);
    connect(model, &TableModel::recordsMoved, this, &TableGrid::clearSelection);
    connect(model, &QAbstractItemModel::dataChanged, verticalHeader()->viewport(),
            qOverload<>(&QWidget::update));
    refresh();
}

void TableGrid::offerCommands(Commands &commands)
{
    const auto currentColumn = [this] { return std::max(currentIndex().column(), 0); };
    m_addRow = commands.offer(Cmd::AddRow, this, [this] { startNewRow(); });
    m_addColumn =
        commands.offer(Cmd::AddColumn, this, [this] { openColumnDialog(this, m_model.document(), -1); });
    QAction *duplicate = commands.offer(Cmd::Duplicate, this, [this] { duplicateRows(); });
    QAction *remove = commands.offer(Cmd::Delete, this, [this] { deleteRows(); });
    duplicate->setText(tr("Duplicate rows"));
    remove->setText(tr("Delete or restore rows"));
    const QList<QAction *> cellActions{
        commands.offer(Cmd::Cut, this, [this] { copySelection([this] { setSelectionToNull(); }); }),
        commands.offer(Cmd::Paste, this, [this] { paste(); }),
        commands.offer(Cmd::FillDown, this, [this] { fillDown(); }),
        commands.offer(Cmd::SetNull, this, [this] { setSelectionToNull(); }),
        m_addRow,
        duplicate,
        remove};
    m_columnActions = {m_addColumn,
                       commands.offer(Cmd::EditColumn, this,
                                      [=, this] {
                                          if (const int column = m_model.editedColumn(currentColumn());
                                              column >= 0)
                                              openColumnDialog(this, m_model.document(), column);
                                      }),
                       commands.offer(Cmd::DropColumn, this, [this] { dropColumn(); })};
    m_editActions = cellActions;
    m_headerActions = QList{commands.offer(Cmd::SortAscending, this,
                                           [=, this] { sortBy(currentColumn(), Qt::AscendingOrder); }),
                            commands.offer(Cmd::SortDescending, this,
                                           [=, this] { sortBy(currentColumn(), Qt::DescendingOrder); })}
                      + m_columnActions;
    addContextActions(cellActions);
}

void TableGrid::editSelection(const QString &description, const SelectionChange &change)
{
    try {
        QList<int> rows = selectedRowNumbers();
        rows.removeAll(m_model.dataRowCount());
        QList<int> columns;
        for (const int column : selectedColumnNumbers())
            columns << m_model.editedColumn(column);
        columns.removeAll(-1);
        m_model.editRows(description, rows, [=](TableEdits &edits, const RowHandles &handles) {
            change(edits, handles, columns);
        });
    } catch (const Error &error) {
        emit m_model.failed(error.message());
    }
}

void TableGrid::setSelectionToNull()
{
    // Cells picked one by one need not form a rectangle.
    QUndoStack &undoStack = m_model.document().undoStack();
    const QItemSelection ranges = selectionModel()->selection();
    const bool isSeveral = ranges.size() > 1;
    if (isSeveral)
        undoStack.beginMacro(tr("Set to NULL"));
    for (const QItemSelectionRange &range : ranges) {
        selectionModel()->select({range.topLeft(), range.bottomRight()}, QItemSelectionModel::ClearAndSelect);
        editSelection(tr("Set to NULL"),
                      [](TableEdits &edits, const RowHandles &rows, const QList<int> &columns) {
                          for (const auto &row : rows) {
                              for (const int column : columns)
                                  TableModel::setCell(edits, row, column, std::nullopt);
                          }
                      });
    }
    if (isSeveral)
        undoStack.endMacro();
    selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
}

void TableGrid::deleteRows()
{
    editSelection(tr("Delete rows"), [](TableEdits &edits, const RowHandles &rows, const QList<int> &) {
        const bool restores = std::ranges::all_of(
            rows, [&edits](const auto &row) { return edits.changed.value(row.id).deleted; });
        QSet<qsizetype> dropped;
        for (const auto &row : rows) {
            if (row.added >= 0)
                dropped.insert(row.added);
            else
                edits.setDeleted(row.id, row.original, !restores);
        }
        const QList<EditedCells> added = std::exchange(edits.added, {});
        for (qsizetype index = 0; index < added.size(); ++index) {
            if (!dropped.contains(index))
                edits.added << added[index];
        }
    });
}

void TableGrid::duplicateRows()
{
    editSelection(tr("Duplicate rows"), [](TableEdits &edits, const RowHandles &rows, const QList<int> &) {
        for (const auto &row : rows) {
            EditedCells cells;
            for (int column = 0; column < edits.columns.size(); ++column)
                cells.insert(column, TableModel::cellOf(edits, row, column));
            edits.added << cells;
        }
    });
    scrollToBottom();
}

void TableGrid::fillDown()
{
    // With one row selected, the one above is the source.
    const QItemSelection ranges = selectionModel()->selection();
    if (ranges.size() == 1 && ranges.first().height() == 1 && ranges.first().top() > 0) {
        selectionModel()->select(
            {m_model.index(ranges.first().top() - 1, ranges.first().left()), ranges.first().bottomRight()},
            QItemSelectionModel::ClearAndSelect);
    }
    editSelection(tr("Fill down"), [](TableEdits &edits, const RowHandles &rows, const QList<int> &columns) {
        for (const auto &row : rows.mid(1)) {
            for (const int column : columns)
                TableModel::setCell(edits, row, column, TableModel::cellOf(edits, rows.first(), column));
        }
    });
}

void TableGrid::paste()
{
    const QMimeData *data = QApplication::clipboard()->mimeData();
    CellBlock block = data ? fromMimeData(*data) : CellBlock();
    const QItemSelectionRange range =
        selectionModel()->selection().value(0, QItemSelectionRange(m_model.index(m_model.dataRowCount(), 0)));
    if (block.rows.isEmpty() || !range.isValid())
        return;
    const Fields fields = m_model.fields();
    if (block.rows.size() == 1 && block.rows.first().size() == 1) {
        const int height = std::max(1, std::min(range.bottom() + 1, m_model.dataRowCount()) - range.top());
        block.rows.fill(TextRow(std::max(1, std::min(range.right() + 1, int(fields.size())) - range.left()),
                                block.rows[0][0]),
                        height);
    }
    const qsizetype width = std::ranges::max(block.rows, {}, &TextRow::size).size();
    if (range.left() + width > fields.size() || block.rows.size() > limits::editedRows) {
        emit m_model.failed(
            block.rows.size() > limits::editedRows
                ? Tr::tr("The clipboard has %Ln row(s); the limit is %1. Import them from a file.", nullptr,
                         block.rows.size())
                      .arg(grouped(limits::editedRows))
                : Tr::tr("Nothing was pasted: the clipboard has %Ln column(s), and from this cell on the "
                         "table has %1.",
                         nullptr, width)
                      .arg(std::max<qsizetype>(fields.size() - range.left(), 0)));
        return;
    }
    QList<int> columns;
    for (int column = range.left(); column < range.left() + width; ++column)
        columns << m_model.editedColumn(column);
    QList<int> rows(block.rows.size());
    std::iota(rows.begin(), rows.end(), range.top());
    const QPoint corner(range.left(), range.top());
    m_model.editRows(
        tr("Paste"), rows,
        [block, columns](TableEdits &edits, const RowHandles &handles) {
            const QLocale locale;
            for (qsizetype row = 0; row < handles.size(); ++row) {
                for (qsizetype cell = 0; cell < block.rows[row].size(); ++cell) {
                    const CellText &text = block.rows[row][cell];
                    const Type &type = edits.columns.at(columns[cell]).shownType();
                    TableModel::setCell(edits, handles[row], columns[cell],
                                        text && !block.isExact ? fromLocalText(*text, type, locale) : text);
                }
            }
        },
        [=, this] {
            selectionModel()->setCurrentIndex(m_model.index(corner.y(), corner.x()),
                                              QItemSelectionModel::NoUpdate);
            selectionModel()->select(
                {currentIndex(), m_model.index(rows.last(), corner.x() + int(width) - 1)},
                QItemSelectionModel::ClearAndSelect);
        });
}

void TableGrid::startNewRow()
{
    const QModelIndex blank = m_model.index(m_model.dataRowCount(), 0);
    setFocus();
    setCurrentIndex(blank);
    scrollTo(blank);
    edit(blank);
}

void TableGrid::dropColumn()
{
    const int column = m_model.editedColumn(currentIndex().column());
    if (column >= 0 && m_model.fields().size() == 1)
        emit m_model.failed(tr("A table needs at least one column."));
    else if (column >= 0)
        m_model.document().edit(tr("Drop column"),
                                [column](TableEdits &edits) { edits.columns[column].dropped = true; });
}

void TableGrid::sortBy(int column, std::optional<Qt::SortOrder> order)
{
    const QString name = m_model.document().edits().columns.value(m_model.editedColumn(column)).stored.name;
    if (name.isEmpty())
        return;
    finishTyping();
    TableQuery query = m_model.query();
    // Clicks go through ascending, descending and unsorted.
    const bool wasSorted = !order && query.sortColumn == name;
    query.sortColumn = wasSorted && query.sortOrder == Qt::DescendingOrder ? QString() : name;
    query.sortOrder = order.value_or(wasSorted ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_model.setQuery(query);
}

void TableGrid::showHeaderMenu(QPoint point)
{
    setFocus();
    setCurrentIndex(
        m_model.index(std::max(rowAt(0), 0), std::max(horizontalHeader()->logicalIndexAt(point), 0)));
    popUpMenu(this, m_headerActions, horizontalHeader()->mapToGlobal(point));
}

void TableGrid::typeEarlyKeys()
{
    const auto keys = std::exchange(m_earlyKeys, {});
    if (!hasFocus() || !m_model.isLoaded())
        return;
    // Qt gives a grid its cursor when the focus comes in, which may have been before there were cells.
    if (!currentIndex().isValid())
        selectionModel()->setCurrentIndex(m_model.index(0, 0), QItemSelectionModel::NoUpdate);
    // Nobody means to type over a row that they have not seen yet.
    if (m_model.dataRowCount() > 0)
        return;
    for (const std::unique_ptr<QKeyEvent> &key : keys)
        QApplication::sendEvent(QApplication::focusWidget(), key.get());
}

void TableGrid::keyPressEvent(QKeyEvent *event)
{
    if (!m_model.isLoaded() && m_model.loadError().isEmpty()) {
        m_earlyKeys.emplace_back(event->clone());
        return;
    }
    const bool erases = event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace;
    const QItemSelection ranges = selectionModel()->selection();
    const bool wholeRows = m_model.columnCount() > 1 && !ranges.isEmpty()
                           && std::ranges::all_of(ranges, [this](const QItemSelectionRange &range) {
                                  return range.width() == m_model.columnCount();
                              });
    if (erases && wholeRows)
        deleteRows();
    else if (erases)
        setSelectionToNull();
    else if (event->key() == Qt::Key_Tab && event->modifiers().testFlag(Qt::ControlModifier))
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the view's own stays in the grid.
        QWidget::focusNextPrevChild(true);
    else
        GridView::keyPressEvent(event);
}

} // namespace rowcall
