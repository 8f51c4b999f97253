#include "model/notebook/notebook_sql.h"

#include "model/notebook/frame_writer.h"
#include "model/python/python_values.h"
#include "model/sql/statement_effect.h"

namespace rowcall {
namespace {

FrameWrite::Mode writeModeOf(const JsonObject &request)
{
    const QString mode = request.text("mode");
    if (mode == "overwrite")
        return request.boolean("overwrites_schema") ? FrameWrite::ReplaceTable : FrameWrite::ReplaceRows;
    return mode == "append"   ? FrameWrite::Append
           : mode == "ignore" ? FrameWrite::CreateIfMissing
                              : FrameWrite::Create;
}

} // namespace

NotebookSql::NotebookSql(Warehouse &warehouse, TaskSession &session, const Bindings &parameters,
                         const std::function<void()> &beforeWriting, std::stop_token stop)
    : m_warehouse(warehouse)
    , m_session(session)
    , m_parameters(parameters)
    , m_beforeWriting(beforeWriting)
    , m_stop(std::move(stop))
{
}

NotebookSql::Answer NotebookSql::run(const JsonObject &request)
{
    const Bindings bindings = bindingsOf(request);
    const Script script(request.text("text"), m_warehouse.dialect());
    const QString mode = request.text("mode");
    if (isPostponed(script, mode)) {
        const QString query = script.text().first(script.statements().first().end());
        const Script columnsOnly("SELECT * FROM (" + query + "\n) frame WHERE 1 = 0", m_warehouse.dialect());
        return {m_session.runStep(columnsOnly, bindings, m_stop).rows, query};
    }
    Answer answer;
    for (const Script &step : mode == "together" ? QList{script} : script.splitAtStatements()) {
        if (RowSet rows = runStep(step, bindings); !rows.columns().isEmpty())
            answer.rows = std::move(rows);
    }
    return answer;
}

void NotebookSql::saveAsTable(const JsonObject &request)
{
    const Bindings bindings = bindingsOf(request);
    const Dialect dialect = m_warehouse.dialect();
    writeFrame(
        {request.text("query"), request.text("table"), writeModeOf(request), request.object("new_types")},
        [&](const QString &sql) { return runStep(Script(sql, dialect), bindings); }, dialect,
        m_warehouse.nameStyle(m_stop));
    // The first append creates the table.
    if (writeModeOf(request) == FrameWrite::Append)
        m_appended.noteAppend(parseName(request.text("table")).last().toLower());
}

Bindings NotebookSql::bindingsOf(const JsonObject &request) const
{
    Bindings bindings = request.boolean("with_parameters") ? m_parameters : Bindings();
    const JsonObject arguments = request.object("args");
    for (const auto &[name, value] : arguments.members())
        bindings.emplace_back(name, fromPython(value));
    return bindings;
}

// As in Spark, a query runs when it is read, so the mode "plan" only finds its columns. "call" does the same,
// except for a bare SELECT of a function with effects, which nobody may ever read.
bool NotebookSql::isPostponed(const Script &script, const QString &mode) const
{
    if ((mode != "plan" && mode != "call") || script.statements().size() != 1)
        return false;
    const Statement &query = script.statements().first();
    const bool isCall = mode == "call" && query.at(0).is("select") && query.findOuter("from") < 0;
    return isPlainQuery(query) && !(isCall && m_session.hasHiddenEffects(query, m_stop));
}

RowSet NotebookSql::runStep(const Script &script, const Bindings &bindings)
{
    const auto mayWrite = [this](const Statement &statement) {
        return effectOf(statement).outlastsSession
               || (effectOf(statement).isQuery && m_session.hasHiddenEffects(statement, m_stop));
    };
    if (std::ranges::any_of(script.statements(), mayWrite))
        m_beforeWriting();
    auto noteRows = qScopeGuard([&] {
        for (const Statement &statement : script.statements())
            m_appended.note(statement, bindings);
    });
    try {
        return m_session.runStep(script, bindings, m_stop).rows;
    } catch (const UnconfirmedCommit &) {
        throw;
    } catch (const Error &) {
        noteRows.dismiss();
        throw;
    }
}

} // namespace rowcall
