#include "views/grid/grid_view.h"

#include "model/data/error.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/table/clipboard.h"
#include "views/grid/grid_header.h"
#include "views/support/buttons.h"
#include "views/theme/style.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rowcall {
namespace {

constexpr int rowsToMeasure = 40;
constexpr int maxFittedWidth = 340;
constexpr int maxExtraWidth = 140;
constexpr int minNarrowedWidth = 180;
constexpr int narrowedWidthWhenScrolling = 260;

QList<int> numbersIn(const QItemSelection &selection, int (QItemSelectionRange::*first)() const,
                     int (QItemSelectionRange::*last)() const)
{
    QList<int> numbers;
    for (const QItemSelectionRange &range : selection) {
        if (const qint64 count = numbers.size() + (range.*last)() - (range.*first)() + 1;
            count > limits::editedRows)
            throw Error(Tr::tr("%Ln row(s) are selected; the limit is %1.", nullptr, count)
                            .arg(grouped(limits::editedRows)));
        for (int number = (range.*first)(); number <= (range.*last)(); ++number)
            numbers << number;
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    return numbers;
}

} // namespace

GridView::GridView(const QString &name, GridModel *model, Commands &commands)
    : m_model(model)
{
    if (!model->parent())
        model->setParent(this);
    setAccessibleName(name);
    setHorizontalHeader(new GridHeader(Qt::Horizontal, this));
    setVerticalHeader(new GridHeader(Qt::Vertical, this));
    verticalHeader()->hide();
    setModel(model);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setIconSize({theme::iconSize - 1, theme::iconSize - 1});
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);

    m_contextActions << commands.offer(Cmd::Copy, this, [this] { copySelection(); });
    commands.offer(Cmd::SelectAll, this, [this] { selectAll(); });

    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this] {
        m_userHasSized |=
            !m_isFitting && QApplication::mouseButtons() != Qt::NoButton && horizontalHeader()->underMouse();
    });
    connect(model, &QAbstractItemModel::modelReset, this, [this] {
        m_userHasSized = false;
        fitColumns();
    });
    connect(model, &GridModel::keyColumnsChanged, this, &GridView::fitColumns);
    connect(model, &QAbstractItemModel::rowsInserted, this, &GridView::updateHeight);
    connect(model, &QAbstractItemModel::rowsRemoved, this, &GridView::updateHeight);
}

void GridView::fitHeightToRows(int maxRows)
{
    m_maxRows = maxRows;
    updateHeight();
}

void GridView::updateHeight()
{
    if (m_maxRows == 0)
        return;
    const int rows = std::min(m_model->rowCount(), m_maxRows) + (horizontalHeader()->isHidden() ? 0 : 1);
    const bool scrollsSideways = horizontalHeader()->length() > viewport()->width()
                                 && horizontalScrollBarPolicy() != Qt::ScrollBarAlwaysOff;
    setFixedHeight(rows * theme::rowHeight
                   + (scrollsSideways ? horizontalScrollBar()->sizeHint().height() : 0));
}

int GridView::sizeHintForColumn(int column) const
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const QString sample = m_model->headerData(column, Qt::Horizontal, GridModel::SampleRole).toString();
    int width = fontMetrics().horizontalAdvance(sample) + theme::large;
    const int first = std::max(0, rowAt(0));
    for (int row = first; row < std::min(m_model->rowCount(), first + rowsToMeasure); ++row) {
        const QModelIndex index = m_model->index(row, column);
        width = std::max(width, itemDelegateForIndex(index)->sizeHint(option, index).width());
    }
    return width + 1;
}

bool GridView::staysNarrow(int column) const
{
    return m_model->headerData(column, Qt::Horizontal, GridModel::StaysNarrowRole).toBool();
}

void GridView::narrow(QList<int> &widths) const
{
    const auto cutTo = [&](int widest) {
        QList<int> cut = widths;
        for (int column = 0; column < cut.size(); ++column)
            cut[column] = staysNarrow(column) ? cut[column] : std::min(cut[column], widest);
        return cut;
    };
    for (int widest = maxFittedWidth; widest >= minNarrowedWidth; widest -= theme::tiny) {
        if (const QList<int> cut = cutTo(widest);
            std::reduce(cut.begin(), cut.end()) <= viewport()->width()) {
            widths = cut;
            return;
        }
    }
    // The grid scrolls anyway, so its values may as well be readable.
    widths = cutTo(narrowedWidthWhenScrolling);
}

void GridView::fitColumns()
{
    const int count = m_model->columnCount();
    if (!m_userHasSized && count > 0 && !horizontalHeader()->stretchLastSection()) {
        const QScopedValueRollback fitting(m_isFitting, true);
        QList<int> widths;
        for (int column = 0; column < count; ++column)
            widths << std::min(
                std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)),
                maxFittedWidth);
        if (m_narrowsToFit)
            narrow(widths);
        const int spare = viewport()->width() - std::reduce(widths.begin(), widths.end());
        int growing = 0;
        for (int column = 0; column < count; ++column)
            growing += staysNarrow(column) ? 0 : 1;
        for (int column = 0; column < count; ++column)
            setColumnWidth(column,
                           widths[column]
                               + (staysNarrow(column) ? 0 : std::clamp(spare / growing, 0, maxExtraWidth)));
    }
    updateHeight();
}

void GridView::onHeaderClick(const std::function<void(int)> &sort)
{
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, [this, sort](int column) {
        sort(column);
        fitColumns();
    });
}

void GridView::offerRowDeletion(Commands &commands, const std::function<void(const QList<int> &)> &remove)
{
    m_deleteRows = commands.offer(Cmd::Delete, this, [this, remove] { remove(selectedRowNumbers()); });
    m_contextActions << m_deleteRows;
}

QList<int> GridView::selectedRowNumbers() const
{
    return numbersIn(selectionModel()->selection(), &QItemSelectionRange::top, &QItemSelectionRange::bottom);
}

QList<int> GridView::selectedColumnNumbers() const
{
    return numbersIn(selectionModel()->selection(), &QItemSelectionRange::left, &QItemSelectionRange::right);
}

void GridView::copySelection(const std::function<void()> &done)
{
    try {
        const Fields fields = m_model->fields();
        QList<int> columns = selectedColumnNumbers();
        columns.removeIf([&fields](int column) { return column >= fields.size(); });
        m_model->fetchRows(
            selectedRowNumbers(), [=, this, copied = selectionModel()->selection()](QList<TextRow> rows) {
                QList<Type> types;
                for (const int column : columns)
                    types << fields[column].type;
                for (TextRow &row : rows) {
                    const TextRow whole = std::exchange(row, {});
                    for (const int column : columns)
                        row << whole[column];
                }
                if (!rows.isEmpty() && !columns.isEmpty())
                    QApplication::clipboard()->setMimeData(toMimeData(rows, types, QLocale()).release());
                if (done && copied == selectionModel()->selection())
                    done();
            });
    } catch (const Error &error) {
        emit m_model->failed(error.message());
    }
}

void GridView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    const int lastRow =
        rowAt(viewport()->height() - 1) < 0 ? m_model->rowCount() - 1 : rowAt(viewport()->height() - 1);
    for (int row = std::max(0, rowAt(0)); row <= lastRow; ++row)
        painter.fillRect(0, rowViewportPosition(row) + rowHeight(row) - 1, viewport()->width(), 1,
                         theme::color(Tone::Border));
    for (int column = 0; lastRow >= 0 && column < m_model->columnCount(); ++column) {
        if (m_model->headerData(column, Qt::Horizontal, GridModel::StartsGroupRole).toBool())
            painter.fillRect(columnViewportPosition(column), 0, 1,
                             rowViewportPosition(lastRow) + rowHeight(lastRow),
                             theme::color(Tone::StrongBorder));
    }
    if (hasFocus() && selectionBehavior() == SelectItems && currentIndex().isValid())
        drawBox(&painter, visualRect(currentIndex()), {}, theme::color(Tone::Accent), 2);
}

void GridView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void GridView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState && currentIndex().flags().testFlag(Qt::ItemIsEditable))
        edit(currentIndex());
    else if (event->key() == Qt::Key_Delete && m_deleteRows)
        m_deleteRows->trigger();
    else
        QTableView::keyPressEvent(event);
}

void GridView::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    // As in a spreadsheet, Tab goes on to the next cell and Enter to the one below, without opening it.
    const bool goesOn =
        hint == QAbstractItemDelegate::EditNextItem || hint == QAbstractItemDelegate::EditPreviousItem;
    const bool goesDown = hint == QAbstractItemDelegate::SubmitModelCache;
    QTableView::closeEditor(editor, QAbstractItemDelegate::NoHint);
    if (!goesOn && !goesDown)
        return;
    const QPoint from(currentIndex().column(), currentIndex().row());
    if (std::exchange(m_tabbedTo, std::nullopt) != from)
        m_tabStartColumn = from.x();
    if (goesDown && m_tabStartColumn != from.x())
        selectionModel()->setCurrentIndex(currentIndex().siblingAtColumn(m_tabStartColumn),
                                          QItemSelectionModel::NoUpdate);
    const CursorAction step = goesDown                                      ? MoveDown
                              : hint == QAbstractItemDelegate::EditNextItem ? MoveNext
                                                                            : MovePrevious;
    for (int steps = 0; steps < (goesDown ? 1 : m_model->columnCount()); ++steps) {
        selectionModel()->setCurrentIndex(moveCursor(step, Qt::NoModifier),
                                          QItemSelectionModel::ClearAndSelect);
        if (currentIndex().flags().testFlag(Qt::ItemIsEditable))
            break;
    }
    if (goesOn && currentIndex().row() == from.y())
        m_tabbedTo = QPoint(currentIndex().column(), from.y());
}

void GridView::contextMenuEvent(QContextMenuEvent *event)
{
    popUpMenu(this, m_contextActions, event->globalPos());
}

} // namespace rowcall
