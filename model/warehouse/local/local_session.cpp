#include "model/warehouse/local/local_session.h"

#include "model/warehouse/duckdb/row_appender.h"

namespace rowcall {

LocalSession::LocalSession(LocalWarehouse &warehouse)
    : m_runner(warehouse)
{
}

SqlResult LocalSession::execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                std::stop_token stop)
{
    SqlResult result = m_runner.runScript(script, bindings, pageRows, stop);
    m_pagedColumns = result.rows.columns();
    return result;
}

void LocalSession::append(const TableName &table, const RowSet &rows, const std::stop_token &)
{
    duck::RowAppender appender(m_runner.connection(), table);
    appender.append(rows);
    appender.close();
}

SqlResult LocalSession::fetchMore(qsizetype pageRows, std::stop_token stop)
{
    const duck::InterruptScope interruptible(m_runner.connection(), stop);
    SqlResult page{.rows = RowSet(m_pagedColumns), .hasMore = true};
    m_runner.fetch(page, pageRows);
    return page;
}

} // namespace rowcall
