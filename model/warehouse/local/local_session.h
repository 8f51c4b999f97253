#pragma once

#include "model/warehouse/local/statement_runner.h"
#include "model/warehouse/session.h"
#include "model/warehouse/table_changes.h"
#include "model/warehouse/write_gate.h"

namespace rowcall {

/// Its writes take their turn with those of tasks and other sessions. A transaction that a script leaves open
/// does not, since it could keep all others waiting for good.
class LocalSession final : public Session
{
public:
    explicit LocalSession(LocalWarehouse &warehouse);

    SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                      std::stop_token stop) override;
    void append(const TableName &table, const RowSet &rows, const std::stop_token &stop) override;
    std::optional<Fields> storedColumnsOf(const TableName &table, const std::stop_token &stop) override;
    bool isInTransaction() const override { return m_runner.isInTransaction(); }
    SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) override;
    void transact(const std::function<void()> &work, const std::stop_token &stop) override;

private:
    SqlResult startBesideOthers(const Statement &statement, const Bindings &bindings,
                                const std::stop_token &stop);

    WriteGate &m_gate;
    ChangeRecorder m_changes;
    StatementRunner m_runner;
    Fields m_pagedColumns;
};

} // namespace rowcall
