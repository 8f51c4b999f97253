#include "model/warehouse/local/local_task_session.h"

#include "model/sql/statement_effect.h"
#include "model/warehouse/local/local_warehouse.h"
#include "model/warehouse/local/shared_commit.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

/// The catalog that could not be written because the transaction had written to `taken`; else nothing.
QString catalogRefusedBy(const Error &error, const QString &taken)
{
    static const QRegularExpression refusal(
        "write to database \"(.+)\" in a transaction that has already modified database \"(.+)\"");
    const QRegularExpressionMatch match = refusal.match(error.message());
    return match.captured(2) == taken ? match.captured(1) : QString();
}

} // namespace

LocalTaskSession::LocalTaskSession(LocalWarehouse &warehouse)
    : m_warehouse(warehouse)
    , m_changes(warehouse.changeListener())
    , m_receiptCatalog(LocalWarehouse::defaultCatalog)
{
}

StatementRunner &LocalTaskSession::runner()
{
    if (!m_runner)
        m_runner.emplace(m_warehouse, &m_changes);
    return *m_runner;
}

SqlResult LocalTaskSession::runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                       std::stop_token stop, const Receipt &receipt)
{
    return runBesideOthers(script, bindings, stop, [&](const StatementEffect &effect) {
        if (effect.appendsToFiles || (effect.controlsTransaction && effect.outlastsSession))
            receipt.announce({});
        SqlResult result;
        const auto run = [&](const Script &statements) {
            const auto cleanUp = qScopeGuard([this] { forgetState(); });
            result = runOnce(statements, bindings, effect, ending, stop, receipt);
        };
        if (receipt.run.isEmpty() || effect.controlsTransaction)
            run(script);
        else
            withReceiptCatalog(script, run);
        return result;
    });
}

TableClaim LocalTaskSession::claimOf(const Script &script, const Bindings &bindings)
{
    const auto allViews = [this](const QSet<QString> &) {
        return runner()
            .connection()
            .run("SELECT view_name, sql FROM duckdb_views() WHERE NOT internal")
            .readAll();
    };
    return {script.statements(), bindings, [&](QSet<QString> names) {
                return m_views.withSources(std::move(names), allViews, Dialect::DuckDb);
            }};
}

void LocalTaskSession::withReceiptCatalog(const Script &script,
                                          const std::function<void(const Script &)> &write)
{
    // A transaction writes to one catalog, and only DuckDB can say which. It does so when the receipt has
    // gone to another, before the script has written to any table.
    try {
        write(script);
    } catch (const Error &error) {
        const QString wanted = catalogRefusedBy(error, m_receiptCatalog);
        if (wanted.isEmpty())
            throw;
        m_receiptCatalog = wanted;
        // The rollback has undone all but the files.
        write(script.without([&error](const Statement &statement) {
            return statement.end() <= error.position() && effectOf(statement).writesFiles;
        }));
    }
}

void LocalTaskSession::beginWith(const QList<Receipt> &receipts)
{
    const bool hasReceipts = !receipts.isEmpty() && !receipts.first().run.isEmpty();
    if (hasReceipts)
        m_warehouse.ledger().prepare(m_receiptCatalog, receipts.first().run);
    runner().begin();
    if (hasReceipts)
        RunLedger::write(runner().connection(), m_receiptCatalog, receipts);
}

Batching LocalTaskSession::batchingOf(const Script &script)
{
    const QList<Statement> &statements = script.statements();
    const StatementEffect effect = effectOf(script);
    const auto namesByValue = [](const Statement &statement) {
        return std::ranges::any_of(statement.tokens,
                                   [](const Token &token) { return token.is("identifier"); });
    };
    if (statements.isEmpty() || effect.leavesSessionState || std::ranges::any_of(statements, namesByValue))
        return Batching::None;
    if (statements.size() == 1 && effect.isQuery && !effect.writes)
        return Batching::OneQuery;
    const auto inserts = [](const Statement &statement) {
        return statement.at(0).is("insert") && !statement.at(1).is("overwrite");
    };
    return std::ranges::all_of(statements, inserts) ? Batching::OneCommit : Batching::None;
}

QList<Batch<SqlResult>> LocalTaskSession::planBatches(const Script &script, const QList<Bindings> &attempts,
                                                      const std::stop_token &stop)
{
    if (effectOf(script).writes) {
        if (!canShareCommit(runner(), script, attempts))
            return {};
        QList<qsizetype> all(attempts.size());
        std::iota(all.begin(), all.end(), 0);
        return {{all, std::bind_front(&LocalTaskSession::commitTogether, this, std::cref(script), attempts),
                 true}};
    }
    if (!m_batcher)
        m_batcher.emplace(m_warehouse.database());
    return m_batcher->plan(script.statements().first(), attempts, stop);
}

QList<SqlResult> LocalTaskSession::commitTogether(const Script &script, const QList<Bindings> &attempts,
                                                  const QList<Receipt> &receipts, const std::stop_token &stop)
{
    // A collision fails the batch, whose attempts are then made in smaller ones or alone.
    const WriteGate::Pass pass(m_warehouse.writeGate(), claimOf(script, {}), stop);
    QList<SqlResult> results;
    withReceiptCatalog(script, [&](const Script &statements) {
        const auto cleanUp = qScopeGuard([this] { forgetState(); });
        results.clear();
        beginWith(receipts);
        for (const Bindings &bindings : attempts)
            results << runner().runScript(statements, bindings, allRows, stop);
        for (qsizetype i = 0; i < receipts.size(); ++i)
            receipts[i].announce({results[i], true});
        runner().commit();
    });
    return results;
}

SqlResult LocalTaskSession::runStep(const Script &script, const Bindings &bindings, std::stop_token stop)
{
    return runBesideOthers(script, bindings, stop, [&](const StatementEffect &effect) {
        try {
            return runOnce(script, bindings, effect, Ending::Commit, stop);
        } catch (const Error &) {
            if (runner().isInTransaction())
                runner().rollBack();
            throw;
        }
    });
}

void LocalTaskSession::forgetState()
{
    // Closing the connection rolls back, and is the only sure way to be rid of session state.
    if (m_runner && (m_runner->isInTransaction() || m_runner->hasSessionState()))
        m_runner.reset();
}

SqlResult LocalTaskSession::runBesideOthers(const Script &script, const Bindings &bindings,
                                            const std::stop_token &stop,
                                            const std::function<SqlResult(const StatementEffect &)> &run)
{
    const StatementEffect effect = effectOf(script);
    if (effect.changesWholeWarehouse)
        refuseWarehouseChanges(script);
    if (effect.controlsTransaction)
        checkTransactions(script);
    if (!effect.writes)
        return run(effect);

    // These cannot be run again after a collision, so they must not have one.
    const bool runsOnlyOnce = effect.controlsTransaction || effect.appendsToFiles;
    SqlResult result;
    m_warehouse.writeGate().write(
        runsOnlyOnce ? TableClaim::everything() : claimOf(script, bindings), stop,
        [&] { result = run(effect); }, duck::mayBeCollision);
    return result;
}

SqlResult LocalTaskSession::runOnce(const Script &script, const Bindings &bindings,
                                    const StatementEffect &effect, Ending ending, const std::stop_token &stop,
                                    const Receipt &receipt)
{
    const bool isLoneQuery = script.statements().size() == 1 && !effect.writes;
    const bool wrapped = !isLoneQuery && !effect.controlsTransaction;
    if (wrapped)
        beginWith({effect.outlastsSession ? receipt : Receipt()});
    SqlResult result = runner().runScript(script, bindings, allRows, stop);
    if (!wrapped && runner().isInTransaction())
        throw neverCommitted();
    if (!wrapped || ending == Ending::RollBack)
        return result;
    if (effect.outlastsSession)
        receipt.announce({result, true});
    runner().commit();
    return result;
}

} // namespace rowcall
