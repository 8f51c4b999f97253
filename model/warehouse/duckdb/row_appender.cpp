#include "model/warehouse/duckdb/row_appender.h"

#include "model/data/json.h"
#include "model/warehouse/duckdb/chunk_filler.h"
#include "model/warehouse/duckdb/duck_writer.h"

namespace rowcall::duck {
namespace {

constexpr qsizetype minRowsForChunks = 64;

bool appendCell(duckdb_appender appender, const Value &value)
{
    // The common types go in directly, which is several times faster than through a duckdb_value.
    if (value.isNull())
        return duckdb_append_null(appender) == DuckDBSuccess;
    if (value.kind() == Kind::Text)
        return duckdb_append_varchar_length(appender, value.bytes().constData(), value.bytes().size())
               == DuckDBSuccess;
    if (value.kind() == Kind::Integer && value.type().width() <= 64)
        return duckdb_append_int64(appender, qint64(value.count())) == DuckDBSuccess;
    if (value.kind() == Kind::Real && value.type().width() == 64)
        return duckdb_append_double(appender, value.real()) == DuckDBSuccess;
    return duckdb_append_value(appender, toDuckValue(value).get()) == DuckDBSuccess;
}

} // namespace

RowAppender::RowAppender(const Connection &connection, const TableName &table)
{
    check(duckdb_appender_create_ext(connection.get(), qUtf8Printable(table.catalog),
                                     qUtf8Printable(table.schema), qUtf8Printable(table.table),
                                     m_appender.address())
          == DuckDBSuccess);
}

void RowAppender::append(const RowSet &rows, std::optional<qint64> id)
{
    const duckdb_appender appender = m_appender.get();
    if (!id && rows.rowCount() >= minRowsForChunks && fitChunks(rows.columns())) {
        // Rows that were added one by one would otherwise come after these.
        check(duckdb_appender_flush(appender) == DuckDBSuccess);
        forEachChunk(rows, [&](duckdb_data_chunk chunk) {
            check(duckdb_append_data_chunk(appender, chunk) == DuckDBSuccess);
        });
        return;
    }
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        if (id)
            check(duckdb_append_int64(appender, *id) == DuckDBSuccess
                  && duckdb_append_int64(appender, row) == DuckDBSuccess);
        for (qsizetype column = 0; const Value &cell : rows.row(row)) {
            const bool asJson = rows.columns().at(column++).type.kind() == Kind::Mixed && !cell.isNull();
            check(asJson ? appendCell(appender, Value::fromBytes(Type(Kind::Text), toJson(cell)))
                         : appendCell(appender, cell));
        }
        check(duckdb_appender_end_row(appender) == DuckDBSuccess);
    }
}

void RowAppender::close()
{
    check(duckdb_appender_close(m_appender.get()) == DuckDBSuccess);
}

void RowAppender::check(bool succeeded) const
{
    if (!succeeded)
        throw DuckError::fromReport(duckdb_appender_error(m_appender.get()), {});
}

} // namespace rowcall::duck
