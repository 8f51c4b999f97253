#include "model/warehouse/session.h"

#include "model/data/wording.h"
#include "model/sql/statement_effect.h"

namespace rowcall {

const Value &valueOfMarker(const Token &marker, const Bindings &bindings)
{
    if (const Value *value = findValue(bindings, marker.content()))
        return *value;
    QStringList names;
    for (const auto &binding : bindings)
        names << binding.first;
    throw Error(Tr::tr("The marker %1 has no value.").arg(marker.text) + didYouMean(marker.content(), names),
                marker.position);
}

void checkMarkers(const Script &script, const Bindings &bindings)
{
    for (const Statement &statement : script.statements()) {
        for (const Token &token : statement.tokens) {
            if (token.type == Token::Marker)
                valueOfMarker(token, bindings);
        }
    }
}

void checkTransactions(const Script &script)
{
    bool isOpen = false;
    for (const Statement &statement : script.statements()) {
        if (beginsTransaction(statement)) {
            isOpen = true;
        } else if (endsTransaction(statement)) {
            if (!isOpen)
                throw Error(Tr::tr("This %1 has no BEGIN, so nothing ran. Add one, or remove the %1: a task "
                                   "is one transaction by itself.")
                                .arg(statement.at(0).text.toUpper()),
                            statement.at(0).position);
            // AND CHAIN begins the next one.
            isOpen = statement.at(statement.size() - 2).is("and");
        }
    }
}

Error neverCommitted()
{
    return Error(Tr::tr("The script begins a transaction and never commits it, so it was rolled back."));
}

Error statementStopped()
{
    return Error(Tr::tr("The statement was stopped."));
}

void Session::transact(const std::function<void()> &work, const std::stop_token &stop)
{
    query("BEGIN", {}, stop);
    try {
        work();
        query("COMMIT");
    } catch (const Error &) {
        if (isInTransaction())
            query("ROLLBACK");
        throw;
    }
}

void Session::forEachPage(SqlResult page, qsizetype pageRows, const std::stop_token &stop,
                          const std::function<void(const RowSet &)> &sink)
{
    for (sink(page.rows); page.hasMore; sink(page.rows))
        page = fetchMore(pageRows, stop);
}

} // namespace rowcall
