#include "views/grid/table_model.h"

#include "model/data/wording.h"
#include "model/run/batch_pace.h"
#include "model/table/local_text.h"
#include "model/workspace/open_table.h"
#include "views/grid/status_source.h"
#include "views/support/widgets.h"

namespace rowcall {
namespace {

constexpr int statusColumns = 2;
constexpr qint64 rowsPerBulkRead = 50'000;

QList<TableModel::RowHandle> readHandles(TableReader &reader, qint64 first, qint64 count,
                                         const std::stop_token &stop)
{
    const TablePage page = reader.page(first, count, stop);
    QList<TableModel::RowHandle> handles;
    for (const qint64 id : page.rowIds)
        handles.append({id, toTextRow(page.rows.row(handles.size()))});
    return handles;
}

QList<int> keptColumnsOf(const TableEdits &edits)
{
    QList<int> columns;
    for (int column = 0; column < edits.columns.size(); ++column) {
        if (!edits.columns[column].dropped)
            columns << column;
    }
    return columns;
}

QString misfitOf(const CellText &text, const Type &type)
{
    try {
        if (text)
            parseValue(*text, type);
        return {};
    } catch (const Error &error) {
        return error.message();
    }
}

} // namespace

struct TableModel::Loaded
{
    std::shared_ptr<TableReader> reader;
    QMap<qint64, Page> pages;
};

TableModel::TableModel(Project &project, TableDocument &document, QObject *parent)
    : GridModel(parent)
    , m_project(project)
    , m_document(document)
    , m_pages([this] { announceAllChanged(); }, [this](const Error &error) { emit failed(error.message()); })
{
    connect(&document, &Document::changed, this, [this] {
        if (m_reader && !m_awaitsSavedRows)
            showEdits();
    });
    connect(&document, &TableDocument::aboutToForgetEdits, this, [this] { m_awaitsSavedRows = true; });
    connect(&document, &TableDocument::saved, this, &TableModel::reload);
    connect(&document, &TableDocument::outdated, this, &TableModel::reload);
    connect(&project.catalogs(), &Catalogs::tablesChanged, this,
            [this](const QString &warehouse, const TableChanges &changes) {
                if (m_project.catalogs().isAffected(m_document.name(), warehouse, changes))
                    reload();
            });
    reload();
}

void TableModel::setQuery(const TableQuery &query)
{
    if (std::exchange(m_query, query) != query)
        reload();
}

void TableModel::reload()
{
    // The pages in view are read with the table, so that the grid goes from old to new in one step.
    m_opening.start(
        [workspace = m_project.sharedWorkspace(), name = m_document.name(), query = m_query,
         inView = m_pages.recent() + QList<qint64>{0}](const std::stop_token &stop) {
            Loaded loaded{openTable(*workspace, name)->read(query, stop)};
            for (const qint64 first : inView) {
                if (!loaded.pages.contains(first))
                    loaded.pages.insert(first,
                                        readHandles(*loaded.reader, first, PageCache<Page>::pageRows, stop));
            }
            return loaded;
        },
        [this](const Loaded &loaded) { adopt(loaded); },
        [this](const Error &error) {
            m_loadError = error.message();
            m_awaitsSavedRows = false;
            emit loaded();
        });
}

bool TableModel::movesRecords(const Loaded &loaded) const
{
    const auto isSameRecord = [](const RowHandle &a, const RowHandle &b) { return a.id == b.id; };
    return std::ranges::any_of(loaded.pages.keys(), [&](qint64 first) {
        const Page *before = m_pages.pageOf(first);
        const Page after = loaded.pages.value(first);
        return before
               && (after.size() < before->size()
                   || !std::equal(before->begin(), before->end(), after.begin(), isSameRecord));
    });
}

void TableModel::adopt(const Loaded &loaded)
{
    if (m_reader && movesRecords(loaded))
        emit recordsMoved();
    m_awaitsSavedRows = true;
    m_document.adoptColumns(loaded.reader->description().columns);
    m_awaitsSavedRows = false;
    m_loadError.clear();
    if (m_document.edits().storedColumns() != loaded.reader->description().columns)
        m_loadError =
            tr("The table's columns were changed elsewhere, so your unsaved edits do not fit it any more.");
    const auto apply = [&] {
        m_reader = loaded.reader;
        m_pages.reset([reader = m_reader](qint64 first, const std::stop_token &stop) {
            return readHandles(*reader, first, PageCache<Page>::pageRows, stop);
        });
        for (const auto [first, page] : loaded.pages.asKeyValueRange())
            m_pages.insert(first, page);
    };
    showEdits(apply, int(loaded.reader->description().rowCount));
    emit this->loaded();
}

void TableModel::showEdits(const std::function<void()> &alsoApply, std::optional<int> storedRows)
{
    const TableEdits &edits = m_document.edits();
    const auto apply = [&] {
        m_edits = edits;
        m_columns = keptColumnsOf(edits);
        m_storedRows = storedRows.value_or(m_storedRows);
        if (alsoApply)
            alsoApply();
    };
    if (!m_reader || keptColumnsOf(edits).size() != m_columns.size()) {
        beginResetModel();
        apply();
        endResetModel();
        return;
    }
    resizeRows(rowCount() - dataRowCount() + storedRows.value_or(m_storedRows) + int(edits.added.size()),
               apply);
    announceAllChanged();
    emit headerDataChanged(Qt::Horizontal, 0, std::max(columnCount() - 1, 0));
    if (rowCount() > 0)
        emit headerDataChanged(Qt::Vertical, rowCount() - 1, rowCount() - 1);
}

void TableModel::showStatuses(StatusSource *statuses)
{
    beginResetModel();
    m_statuses = statuses;
    endResetModel();
    connect(statuses, &StatusSource::changed, this, &TableModel::announceAllChanged);
}

std::optional<TableModel::RowHandle> TableModel::handleOf(int row) const
{
    if (row >= m_storedRows)
        return RowHandle{.added = row - m_storedRows};
    const Page *page = m_pages.pageOf(row);
    const int offset = row % PageCache<Page>::pageRows;
    return page && offset < page->size() ? std::optional(page->at(offset)) : std::nullopt;
}

void TableModel::withHandles(const QList<int> &rows,
                             const std::function<void(const QList<RowHandle> &)> &handler)
{
    QList<RowHandle> handles;
    for (const int row : rows) {
        const std::optional<RowHandle> handle = handleOf(row);
        if (!handle)
            break;
        handles << *handle;
    }
    if (handles.size() == rows.size()) {
        handler(handles);
        return;
    }
    const auto readAll = [reader = m_reader, rows, stored = m_storedRows, stop = m_project.closing()] {
        QList<RowHandle> all;
        QList<RowHandle> block;
        qint64 blockStart = 0;
        for (const int row : rows) {
            if (row < stored && row >= blockStart + block.size())
                block = readHandles(*reader, blockStart = row,
                                    std::min<qint64>(rowsPerBulkRead, rows.last() - row + 1), stop);
            all << (row < stored ? block.at(row - blockStart) : RowHandle{.added = row - stored});
        }
        return all;
    };
    inBackground(this, readAll, handler, [this](const Error &error) { emit failed(error.message()); });
}

void TableModel::editRows(const QString &description, const QList<int> &rows, const Change &change,
                          const std::function<void()> &done)
{
    if (!isEditable() || isSaving())
        return;
    withHandles(rows, [=, this](const QList<RowHandle> &handles) {
        if (std::ranges::any_of(handles, [](const RowHandle &row) { return row.id < 0 && row.added < 0; })) {
            emit failed(
                tr("One of these rows was deleted elsewhere, so nothing was changed. Refresh the table."));
            return;
        }
        m_document.edit(description, [&](TableEdits &edits) { change(edits, handles); });
        if (done)
            done();
    });
}

void TableModel::setCell(TableEdits &edits, const RowHandle &row, int column, const CellText &text)
{
    if (row.added < 0) {
        edits.setCell(row.id, row.original, column, text);
        return;
    }
    if (row.added >= edits.added.size())
        edits.added.resize(row.added + 1);
    edits.added[row.added].insert(column, text);
}

CellText TableModel::cellOf(const TableEdits &edits, const RowHandle &row, int column)
{
    if (row.added >= 0)
        return edits.added.value(row.added).value(column, edits.columns[column].fill);
    return edits.cellOf(edits.changed.value(row.id, {row.original}), column);
}

TextRow TableModel::textsOf(const RowHandle &row) const
{
    TextRow texts;
    for (const int column : m_columns)
        texts << cellOf(m_edits, row, column);
    return texts;
}

void TableModel::find(const QString &text, const QModelIndex &after,
                      const std::function<void(const QModelIndex &)> &found)
{
    const auto matchIn = [this, text](const RowHandle &handle, int row, int firstColumn) {
        const TextRow texts = textsOf(handle);
        for (int column = firstColumn; column < texts.size(); ++column) {
            if (texts[column] && texts[column]->contains(text, Qt::CaseInsensitive))
                return index(row, column);
        }
        return QModelIndex();
    };
    const auto matchInAdded = [=, this](int firstRow) {
        QModelIndex match;
        for (int row = std::max(firstRow, m_storedRows); row < dataRowCount() && !match.isValid(); ++row)
            match = matchIn(*handleOf(row), row, 0);
        return match;
    };
    const std::optional<RowHandle> current = after.isValid() ? handleOf(after.row()) : std::nullopt;
    if (const QModelIndex next = current ? matchIn(*current, after.row(), after.column() + 1) : QModelIndex();
        next.isValid() || !m_reader) {
        found(next);
        return;
    }
    const int from = after.row() + 1;
    m_search.start([reader = m_reader, text,
                    from](const std::stop_token &stop) { return reader->find(text, from, stop); },
                   [=, this](std::optional<qint64> place) {
                       const QModelIndex added = place >= from ? QModelIndex() : matchInAdded(from);
                       if (added.isValid() || !place || *place >= m_storedRows) {
                           found(added.isValid() ? added : matchInAdded(0));
                           return;
                       }
                       withHandles({int(*place)}, [=, this](const QList<RowHandle> &handles) {
                           const QModelIndex match = matchIn(handles.first(), int(*place), 0);
                           found(match.isValid() ? match : index(int(*place), 0));
                       });
                   },
                   [this](const Error &error) { emit failed(error.message()); });
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() || !m_reader ? 0 : int(m_columns.size()) + (m_statuses ? statusColumns : 0);
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (index.row() == dataRowCount())
        return index.column() == 0 ? hintData(tr("Type or paste here"), role) : QVariant();
    const std::optional<RowHandle> row = handleOf(index.row());
    if (!row)
        return {};
    return index.column() < m_columns.size() ? valueData(*row, m_columns[index.column()], role)
                                             : statusData(*row, index.column() - int(m_columns.size()), role);
}

bool TableModel::takesDefault(const RowHandle &row, int column) const
{
    return row.added >= 0 && !m_edits.added.value(row.added).contains(column)
           && m_reader->description().columnsWithDefault.contains(m_edits.columns[column].stored.name);
}

QVariant TableModel::valueData(const RowHandle &row, int column, int role) const
{
    const EditedColumn &described = m_edits.columns[column];
    const CellText text = cellOf(m_edits, row, column);
    const EditedRow edited = m_edits.changed.value(row.id);
    const bool isEdited = row.added >= 0 || edited.cells.contains(column) || described.isNew();
    const QString misfit = !edited.deleted && (isEdited || described.type != described.stored.type)
                               ? misfitOf(text, described.type)
                               : QString();
    const bool isCheckBox =
        described.type.kind() == Kind::Boolean && misfitOf(text, described.type).isEmpty();

    if (role == Qt::BackgroundRole && (isEdited || edited.deleted || !misfit.isEmpty()))
        return theme::color(edited.deleted || !misfit.isEmpty() ? Tone::DangerFill : Tone::WarningFill);
    if (takesDefault(row, column))
        return hintData(tr("default"), role);
    if (role == Qt::FontRole && edited.deleted) {
        QFont struck = theme::font();
        struck.setStrikeOut(true);
        return struck;
    }
    if (role == Qt::CheckStateRole && isCheckBox)
        return !text                                            ? Qt::PartiallyChecked
               : parseValue(*text, described.type).count() != 0 ? Qt::Checked
                                                                : Qt::Unchecked;
    if (role == Qt::DisplayRole && isCheckBox && text)
        return QString();

    if (misfit.isEmpty())
        return cellData(text, described.shownType(), role);
    return role == Qt::ToolTipRole      ? plainToolTip(misfit)
           : role == Qt::DecorationRole ? theme::icon("circle-alert", Tone::Danger)
           : role == Qt::ForegroundRole ? theme::color(Tone::Danger)
                                        : cellData(text, Type(Kind::Text), role);
}

QVariant TableModel::statusData(const RowHandle &row, int column, int role) const
{
    const std::optional<Status> status = m_statuses->statusOf(namesOf(fields()), textsOf(row));
    if (column == 0 && role == Qt::ToolTipRole && status && status->state == State::Unchanged)
        return tr("Done in run %1").arg(status->doneInRun);
    if (column == 0)
        return status ? stateData(status->state, role) : hintData(m_statuses->absenceText(), role);
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    return role == Qt::DisplayRole && status && status->duration >= 0
               ? durationText(*status, status->duration)
               : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return role != Qt::DisplayRole     ? QVariant()
               : section == dataRowCount() ? QString("+")
                                           : QString::number(section + 1);
    if (section == m_columns.size())
        return role == StartsGroupRole ? true
               : role == SampleRole    ? tr("Not in last run") + "    "
                                       : fieldData({tr("Last run")}, role);
    if (section > m_columns.size())
        return role == StaysNarrowRole ? true
               : role == SampleRole
                   ? QString(m_storedRows < BatchPace::minLoopSize ? "000.0 ms" : "000 ms (batch)")
                   : fieldData({tr("Duration"), Type(Kind::Real, 64)}, role);

    const EditedColumn &column = m_edits.columns[m_columns[section]];
    if (role == TypeLabelRole)
        return column.type.kind() == Kind::Mixed ? "numeric" : column.type.label();
    if (role == Qt::BackgroundRole && column.isChanged())
        return theme::color(Tone::WarningFill);
    if (role == Qt::DecorationRole && !column.isNew() && column.stored.name == m_query.sortColumn)
        return sortMark(m_query.sortOrder);
    return columnData({column.name, column.shownType()}, role);
}

Qt::ItemFlags TableModel::flags(const QModelIndex &index) const
{
    Qt::ItemFlags flags = GridModel::flags(index);
    if (!index.isValid() || !isEditable() || isSaving() || index.column() >= m_columns.size())
        return flags;
    if (m_edits.columns[m_columns[index.column()]].type.kind() == Kind::Boolean)
        flags |= Qt::ItemIsUserCheckable;
    return flags | Qt::ItemIsEditable;
}

bool TableModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    const int column = m_columns[index.column()];
    const CellText text =
        role == Qt::CheckStateRole
            ? CellText(value.toInt() == Qt::Checked ? "true" : "false")
            : fromLocalText(value.toString(), m_edits.columns[column].shownType(), QLocale());
    editRows(tr("Edit cell"), {index.row()}, [=](TableEdits &edits, const QList<RowHandle> &rows) {
        for (const RowHandle &row : rows)
            setCell(edits, row, column, text);
    });
    return true;
}

Fields TableModel::fields() const
{
    Fields fields;
    for (const int column : m_columns)
        fields.append({m_edits.columns[column].name, m_edits.columns[column].type});
    return fields;
}

void TableModel::fetchRows(const QList<int> &rows, const RowsHandler &handler)
{
    QList<int> existing = rows;
    existing.removeAll(dataRowCount());
    withHandles(existing, [this, handler](const QList<RowHandle> &handles) {
        QList<TextRow> texts;
        for (const RowHandle &handle : handles)
            texts << textsOf(handle);
        handler(texts);
    });
}

void TableModel::withStream(const StreamHandler &handler)
{
    if (m_document.isModified()) {
        emit failed(tr("Save or discard your edits first, so that the file and the table agree."));
        return;
    }
    if (!m_reader)
        return;
    handler({m_reader->description().columns, std::bind_front(&TableReader::readAll, m_reader)});
}

} // namespace rowcall
