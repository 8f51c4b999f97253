#include "model/warehouse/local/local_task_session.h"

#include "model/sql/statement_effect.h"
#include "model/warehouse/local/local_warehouse.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

bool mayBeCollision(const Error &error)
{
    const auto *refusal = dynamic_cast<const duck::DuckError *>(&error);
    return refusal
           && QStringList{"TransactionContext", "Constraint", "Dependency", "Catalog"}.contains(
               refusal->category());
}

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
    , m_receiptCatalog(LocalWarehouse::defaultCatalog)
{
}

StatementRunner &LocalTaskSession::runner()
{
    if (!m_runner)
        m_runner.emplace(m_warehouse);
    return *m_runner;
}

SqlResult LocalTaskSession::runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                       std::stop_token stop, const Receipt &receipt)
{
    const auto run = [&](const StatementEffect &effect) {
        const auto cleanUp = qScopeGuard([this] { forgetState(); });
        return runOnce(script, bindings, effect, ending, stop, receipt);
    };
    return runBesideOthers(script, stop, [&](const StatementEffect &effect) {
        if (receipt.run.isEmpty() || effect.controlsTransaction)
            return run(effect);
        SqlResult result;
        withReceiptCatalog([&] { result = run(effect); });
        return result;
    });
}

void LocalTaskSession::withReceiptCatalog(const std::function<void()> &write)
{
    // A transaction writes to one catalog, and only DuckDB can say which. It does so when the receipt has
    // gone to another, before the script has written anything.
    try {
        write();
        return;
    } catch (const Error &error) {
        const QString wanted = catalogRefusedBy(error, m_receiptCatalog);
        if (wanted.isEmpty())
            throw;
        m_receiptCatalog = wanted;
    }
    write();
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
    if (statements.isEmpty() || effect.leavesSessionState || effect.takesTurns
        || std::ranges::any_of(statements, namesByValue))
        return Batching::None;
    if (statements.size() == 1 && effect.isQuery && !effect.writes)
        return Batching::OneQuery;
    const auto inserts = [](const Statement &statement) { return statement.at(0).is("insert"); };
    // A batch that is rolled back would use up a sequence's numbers.
    const bool sharesCommit =
        std::ranges::all_of(statements, inserts)
        && runner().connection().run("FROM duckdb_sequences() SELECT 1").readAll().rowCount() == 0;
    return sharesCommit ? Batching::OneCommit : Batching::None;
}

QList<Batch<SqlResult>> LocalTaskSession::planBatches(const Script &script, const QList<Bindings> &attempts,
                                                      const std::stop_token &stop)
{
    if (effectOf(script).writes) {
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
    // An INSERT that reads would not see the rows of a batch beside it for long, so such batches take turns.
    // Any other collision fails the batch, whose attempts are then made in smaller ones or alone.
    const bool reads = std::ranges::any_of(script.statements(), [](const Statement &statement) {
        return std::ranges::any_of(statement.tokens, [](const Token &token) { return token.is("from"); });
    });
    const WriteGate::Pass pass(m_warehouse.writeGate(),
                               reads ? WriteGate::Access::Alone : WriteGate::Access::Shared, stop);
    QList<SqlResult> results;
    withReceiptCatalog([&] {
        const auto cleanUp = qScopeGuard([this] { forgetState(); });
        results.clear();
        beginWith(receipts);
        for (const Bindings &bindings : attempts)
            results << runner().runScript(script, bindings, allRows, stop);
        runner().commit();
    });
    return results;
}

SqlResult LocalTaskSession::runStep(const Script &script, const Bindings &bindings, std::stop_token stop)
{
    return runBesideOthers(script, stop, [&](const StatementEffect &effect) {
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

SqlResult LocalTaskSession::runBesideOthers(const Script &script, const std::stop_token &stop,
                                            const std::function<SqlResult(const StatementEffect &)> &run)
{
    const StatementEffect effect = effectOf(script);
    if (effect.changesWholeWarehouse)
        refuseWarehouseChanges(script);
    if (effect.controlsTransaction)
        checkTransactions(script);
    if (!effect.writes)
        return run(effect);

    // A script with its own COMMIT cannot be run again after a collision, so it must not have one.
    const auto access = effect.controlsTransaction ? WriteGate::Access::Alone
                        : effect.takesTurns        ? WriteGate::Access::InTurn
                                                   : WriteGate::Access::Shared;
    SqlResult result;
    m_warehouse.writeGate().runInCompany(access, stop, [&] { result = run(effect); }, mayBeCollision);
    return result;
}

SqlResult LocalTaskSession::runOnce(const Script &script, const Bindings &bindings,
                                    const StatementEffect &effect, Ending ending, const std::stop_token &stop,
                                    const Receipt &receipt)
{
    const bool isLoneQuery = script.statements().size() == 1 && !effect.writes;
    const bool wrapped = !isLoneQuery && !effect.controlsTransaction;
    if (wrapped)
        beginWith({effect.writes ? receipt : Receipt()});
    SqlResult result = runner().runScript(script, bindings, allRows, stop);
    if (!wrapped && runner().isInTransaction())
        throw neverCommitted();
    if (wrapped && ending == Ending::Commit)
        runner().commit();
    return result;
}

} // namespace rowcall
