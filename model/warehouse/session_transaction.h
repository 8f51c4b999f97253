#pragma once

#include "model/warehouse/warehouse.h"

namespace rowcall {

/// A new session in the shape of a task's transaction, for code that serves both.
class SessionTransaction final : public Transaction
{
public:
    explicit SessionTransaction(Warehouse &warehouse)
        : m_session(warehouse.openSession())
    {
    }

    /// Outside of its transact(), each statement commits by itself.
    Session &session() { return *m_session; }

    SqlResult run(const Script &script, const Bindings &bindings, const std::stop_token &stop) override
    {
        return m_session->execute(script, bindings, allRows, stop);
    }

    void append(const TableName &table, const RowSet &rows, const std::stop_token &stop) override
    {
        m_session->append(table, rows, stop);
    }

    std::optional<Fields> storedColumnsOf(const TableName &table, const std::stop_token &stop) override
    {
        return m_session->storedColumnsOf(table, stop);
    }

private:
    std::unique_ptr<Session> m_session;
};

} // namespace rowcall
