#pragma once

#include "model/warehouse/local/statement_runner.h"
#include "model/warehouse/session.h"

namespace rowcall {

class LocalSession final : public Session
{
public:
    explicit LocalSession(LocalWarehouse &warehouse);

    SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                      std::stop_token stop) override;
    void append(const TableName &table, const RowSet &rows, const std::stop_token &stop) override;
    bool isInTransaction() const override { return m_runner.isInTransaction(); }
    SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) override;

private:
    StatementRunner m_runner;
    Fields m_pagedColumns;
};

} // namespace rowcall
