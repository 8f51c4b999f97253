#include "views/editor/editor_session.h"

#include "model/data/stopwatch.h"

namespace rowcall {
namespace {

constexpr qsizetype editorRowsPerPage = 10'000;

} // namespace

EditorSession::Answer EditorSession::execute(Warehouse &warehouse, const QString &sql,
                                             const Bindings &bindings, const std::stop_token &stop)
{
    const std::lock_guard lock(m_mutex);
    if (std::exchange(m_warehouse, &warehouse) != &warehouse)
        m_session = warehouse.openSession();
    const auto noteTransaction = qScopeGuard([this] { m_isInTransaction = m_session->isInTransaction(); });
    const Script script(sql, warehouse.dialect());
    checkMarkers(script, bindings);
    const Stopwatch clock;
    const SqlResult result = m_session->execute(script, bindings, editorRowsPerPage, stop);
    const bool hasLocks = warehouse.dialect() != Dialect::DuckDb && warehouse.dialect() != Dialect::Spark;
    return {result, clock.elapsedMicroseconds(), result.hasMore && hasLocks};
}

RowSet EditorSession::fetchMore(const std::stop_token &stop)
{
    const std::lock_guard lock(m_mutex);
    return stop.stop_requested() ? RowSet() : m_session->fetchMore(editorRowsPerPage, stop).rows;
}

void EditorSession::dropRest(const std::stop_token &stop)
{
    const std::lock_guard lock(m_mutex);
    // Any statement ends the one before it.
    if (!stop.stop_requested())
        m_session->query("SELECT 1", {}, stop);
}

} // namespace rowcall
