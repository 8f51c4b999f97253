#include "model/warehouse/local/local_session.h"

#include "model/sql/statement_effect.h"
#include "model/warehouse/local/local_warehouse.h"

namespace rowcall {

LocalSession::LocalSession(LocalWarehouse &warehouse)
    : m_gate(warehouse.writeGate())
    , m_changes(warehouse.changeListener())
    , m_runner(warehouse, &m_changes)
{
}

SqlResult LocalSession::execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                std::stop_token stop)
{
    const auto announce = qScopeGuard([this] {
        if (!isInTransaction())
            m_changes.announce();
    });
    // Another session may have changed a column's type since the last call.
    if (!isInTransaction())
        m_runner.forgetPlaces();
    // A script's own transaction cannot be run again after a collision, so it must not have one.
    const bool endsItsTransactions = std::ranges::any_of(script.statements(), endsTransaction);
    std::optional<WriteGate::Pass> alone;
    const auto start = [&](const Statement &statement) {
        if (!isInTransaction()) {
            alone.reset();
            if (endsItsTransactions && beginsTransaction(statement))
                alone.emplace(m_gate, TableClaim::everything(), stop);
        }
        return startBesideOthers(statement, bindings, stop);
    };
    SqlResult result = m_runner.runScript(script, bindings, pageRows, stop, start);
    m_pagedColumns = result.rows.columns();
    return result;
}

SqlResult LocalSession::startBesideOthers(const Statement &statement, const Bindings &bindings,
                                          const std::stop_token &stop)
{
    const StatementEffect effect = effectOf(statement);
    if (isInTransaction() || !effect.outlastsSession || effect.writesFiles)
        return m_runner.start(statement, bindings);
    SqlResult result;
    m_gate.write(
        TableClaim(statement, bindings), stop, [&] { result = m_runner.start(statement, bindings); },
        duck::mayBeCollision);
    return result;
}

void LocalSession::transact(const std::function<void()> &work, const std::stop_token &stop)
{
    m_gate.write(TableClaim::nothing(), stop, [&] { Session::transact(work, stop); }, duck::mayBeCollision);
}

void LocalSession::append(const TableName &table, const RowSet &rows, const std::stop_token &)
{
    m_runner.append(table, rows);
}

std::optional<Fields> LocalSession::storedColumnsOf(const TableName &table, const std::stop_token &stop)
{
    return m_runner.storedColumnsOf(table, stop);
}

SqlResult LocalSession::fetchMore(qsizetype pageRows, std::stop_token stop)
{
    const duck::InterruptScope interruptible(m_runner.connection(), stop);
    SqlResult page{.rows = RowSet(m_pagedColumns), .hasMore = true};
    m_runner.fetch(page, pageRows);
    return page;
}

} // namespace rowcall
