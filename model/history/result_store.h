#pragma once

#include "model/history/records.h"

#include <QHash>

#include <memory>
#include <mutex>

namespace rowcall {

namespace duck {
class Connection;
class Database;
} // namespace duck

/// The history's inputs and outputs, typed, in a DuckDB instance that users' SQL cannot reach. Rows with the
/// same columns share a table, however many runs there are. One thread writes; any may read.
class ResultStore
{
public:
    struct Entry
    {
        StoredRows *place; ///< Has its id; write() fills in the shape.
        RowSet rows;
    };

    /// The file is opened when it is first needed.
    explicit ResultStore(QString path);
    ~ResultStore();
    Q_DISABLE_COPY_MOVE(ResultStore)

    void open();
    /// Writes all in one transaction.
    void write(const QList<Entry> &entries);

    RowSet read(const StoredRows &stored, qsizetype first, qsizetype count);
    /// All rows of each, with one query for each shape.
    QList<RowSet> read(const QList<StoredRows> &stored);

private:
    qint64 shapeOf(const Fields &columns);
    Fields columnsOf(qint64 shape);

    QString m_path;
    std::mutex m_mutex;
    std::unique_ptr<duck::Database> m_database;
    std::unique_ptr<duck::Connection> m_writer;
    QList<Fields> m_shapes; ///< Shape n is at n - 1.
};

} // namespace rowcall
