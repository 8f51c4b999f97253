#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Which rows of a table to show, in which order.
struct TableQuery
{
    QString sortColumn;
    Qt::SortOrder sortOrder = Qt::AscendingOrder;
    QString filter; ///< Text that some cell of the row holds, in any letter case.

    bool operator==(const TableQuery &) const = default;
};

struct TablePage
{
    QList<qint64> rowIds; ///< -1 for a row that has gone since the reader was opened.
    RowSet rows;
};

/// Reads any part of a table or view quickly. Safe to use from any thread.
class TableReader
{
public:
    struct Description
    {
        Fields columns;
        qint64 rowCount = 0;
        bool hasMoreRows = false;       ///< Than a grid can show of this table.
        QString readOnlyReason;         ///< Empty if the rows can be edited.
        QStringList columnsWithDefault; ///< As far as the reader knows.
    };

    virtual ~TableReader() = default;

    const Description &description() const { return m_description; }

    virtual TablePage page(qint64 first, qint64 count, const std::stop_token &stop) = 0;
    /// The first row from `from` on in which some cell holds `text`, going round at the end.
    virtual std::optional<qint64> find(const QString &text, qint64 from, const std::stop_token &stop) = 0;
    /// All rows that the query asks for, also those past the grid's end.
    virtual void readAll(const RowSink &sink, const std::stop_token &stop) = 0;

protected:
    Description &described() { return m_description; }

private:
    Description m_description;
};

/// Throws if the table does not exist any more.
CatalogEntry existingTable(Warehouse &warehouse, const TableName &name, const std::stop_token &stop);
QString viewsAreReadOnly();

} // namespace rowcall
