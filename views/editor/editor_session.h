#pragma once

#include "model/warehouse/warehouse.h"

#include <atomic>
#include <mutex>

namespace rowcall {

/// The session of one SQL editor. Any thread may call it: a stopped request may still be at work when the
/// next one comes.
class EditorSession
{
public:
    struct Answer
    {
        SqlResult result;
        qint64 microseconds = 0;
        /// Whether the rows that are not read yet may keep tables locked for others.
        bool holdsLocks = false;
    };

    /// Another warehouse than the last gets a new session.
    Answer execute(Warehouse &warehouse, const QString &sql, const Bindings &bindings,
                   const std::stop_token &stop);
    RowSet fetchMore(const std::stop_token &stop);
    /// Ends a query that has rows left.
    void dropRest(const std::stop_token &stop);
    bool isInTransaction() const { return m_isInTransaction; }

private:
    std::mutex m_mutex;
    const Warehouse *m_warehouse = nullptr;
    std::unique_ptr<Session> m_session;
    std::atomic<bool> m_isInTransaction = false;
};

} // namespace rowcall
