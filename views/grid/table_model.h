#pragma once

#include "model/table/clipboard.h"
#include "model/table/table_reader.h"
#include "views/documents/project.h"
#include "views/grid/grid_model.h"
#include "views/grid/page_cache.h"

namespace rowcall {

class StatusSource;

/// A warehouse table with its staged edits laid over it: the stored rows, the added ones, and a blank one to
/// type into.
class TableModel final : public GridModel
{
    Q_OBJECT

public:
    /// A row of the grid as an edit needs to know it.
    struct RowHandle
    {
        qint64 id = -1; ///< Of a stored row.
        TextRow original;
        qsizetype added = -1; ///< Of an added row, or past the end for one that is yet to be added.
    };

    using Change = std::function<void(TableEdits &, const QList<RowHandle> &)>;

    TableModel(Project &project, TableDocument &document, QObject *parent);

    TableDocument &document() const { return m_document; }
    bool isLoaded() const { return m_reader != nullptr; }
    /// Why the table cannot be shown, or else why it cannot be edited.
    const QString &loadError() const { return m_loadError; }
    QString readOnlyReason() const { return m_reader ? m_reader->description().readOnlyReason : QString(); }
    bool hasMoreRows() const { return m_reader && m_reader->description().hasMoreRows; }
    bool isEditable() const { return m_reader && readOnlyReason().isEmpty(); }
    /// From the start of a save until the saved rows are shown, it takes no edits.
    bool isSaving() const { return m_document.isSaving() || m_awaitsSavedRows; }
    /// Without the blank row.
    int dataRowCount() const { return m_storedRows + int(m_edits.added.size()); }
    /// The index in TableEdits::columns of a column of the grid; -1 for the status columns.
    int editedColumn(int column) const { return m_columns.value(column, -1); }

    const TableQuery &query() const { return m_query; }
    void setQuery(const TableQuery &query);
    void reload();
    /// Adds the columns that show how each row did in the last run.
    void showStatuses(StatusSource *statuses);
    void find(const QString &text, const QModelIndex &after,
              const std::function<void(const QModelIndex &)> &found);

    /// Makes one undo step of `change`, once `rows` have been read.
    void editRows(const QString &description, const QList<int> &rows, const Change &change,
                  const std::function<void()> &done = {});
    /// Sets a cell of a row that editRows() has handed over.
    static void setCell(TableEdits &edits, const RowHandle &row, int column, const CellText &text);
    static CellText cellOf(const TableEdits &edits, const RowHandle &row, int column);

    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

    Fields fields() const override;
    void fetchRows(const QList<int> &rows, const RowsHandler &handler) override;
    void withStream(const StreamHandler &handler) override;

signals:
    void loaded();
    /// Other records than before now stand at the same row numbers.
    void recordsMoved();

protected:
    int availableRows() const override { return dataRowCount() + (isEditable() ? 1 : 0); }

private:
    struct Loaded;
    using Page = QList<RowHandle>;

    void adopt(const Loaded &loaded);
    bool movesRecords(const Loaded &loaded) const;
    void showEdits(const std::function<void()> &alsoApply = {}, std::optional<int> storedRows = {});
    std::optional<RowHandle> handleOf(int row) const;
    void withHandles(const QList<int> &rows, const std::function<void(const QList<RowHandle> &)> &handler);
    TextRow textsOf(const RowHandle &row) const;
    /// Whether this is a cell of a new row that the table will fill in.
    bool takesDefault(const RowHandle &row, int column) const;
    QVariant valueData(const RowHandle &row, int column, int role) const;
    QVariant statusData(const RowHandle &row, int column, int role) const;

    Project &m_project;
    TableDocument &m_document;
    TableQuery m_query;
    std::shared_ptr<TableReader> m_reader;
    QString m_loadError;
    int m_storedRows = 0;
    TableEdits m_edits; ///< The document's, except between a save and the rows that it has made.
    bool m_awaitsSavedRows = false;
    QList<int> m_columns;
    StatusSource *m_statuses = nullptr;
    mutable PageCache<Page> m_pages;
    Request m_opening;
    Request m_search;
};

} // namespace rowcall
