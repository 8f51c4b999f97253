#pragma once

#include "model/warehouse/warehouse.h"

#include <mutex>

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

/// Reads any part of a table or view quickly, however long it is. Safe to use from any thread.
class TableReader
{
public:
    TableReader(Warehouse &warehouse, const TableName &name, const TableQuery &query,
                const std::stop_token &stop);

    const Fields &columns() const { return m_columns; }
    /// The columns' types as the warehouse spells them.
    const QStringList &typeNames() const { return m_typeNames; }
    qint64 rowCount() const { return m_rowCount; }
    /// Empty if the rows can be edited.
    const QString &readOnlyReason() const { return m_readOnlyReason; }

    TablePage page(qint64 first, qint64 count, const std::stop_token &stop = {});
    /// The first row from `from` on in which some cell holds `text`, going round at the end.
    std::optional<qint64> find(const QString &text, qint64 from, const std::stop_token &stop);

private:
    QString holdsText() const;

    std::mutex m_mutex;
    std::unique_ptr<Session> m_session;
    Fields m_columns;
    QStringList m_typeNames;
    QString m_source; ///< A relation with the columns c0, c1, … and row_id.
    bool m_hasOrderTable = false;
    qint64 m_rowCount = 0;
    QString m_readOnlyReason;
};

} // namespace rowcall
