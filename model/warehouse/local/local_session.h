#pragma once

#include "model/warehouse/local/batch/query_batcher.h"
#include "model/warehouse/local/statement_runner.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

struct StatementEffect;

class LocalSession final : public Session
{
public:
    explicit LocalSession(LocalWarehouse &warehouse);

    SqlResult runAttempt(const Script &script, const Bindings &bindings, Ending ending, std::stop_token stop,
                         const Receipt &receipt) override;
    Batching batchingOf(const Script &script) override;
    QList<Batch<SqlResult>> planBatches(const Script &script, const QList<Bindings> &attempts,
                                        const std::stop_token &stop) override;
    SqlResult runStep(const Script &script, const Bindings &bindings, std::stop_token stop) override;
    void forgetState() override;
    SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                      std::stop_token stop) override;
    void append(const TableName &table, const RowSet &rows) override;
    bool isInTransaction() const override { return m_runner && m_runner->isInTransaction(); }
    SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) override;
    bool isOneSelect(const Script &script) override;
    Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                    std::stop_token stop) override;
    void checkSyntax(const Script &script, const std::stop_token &stop) override;
    void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    QString lastingEffect(const Script &script) override;
    QStringList soleTable(const Script &script, const std::stop_token &stop) override;
    bool redefinesAny(const Script &script, const QStringList &columns) override;

private:
    StatementRunner &runner();
    /// Calls `write`, and again if it turns out that its receipts belong in another catalog.
    void withReceiptCatalog(const std::function<void()> &write);
    void beginWith(const QList<Receipt> &receipts);
    QList<SqlResult> commitTogether(const Script &script, const QList<Bindings> &attempts,
                                    const QList<Receipt> &receipts, const std::stop_token &stop);
    /// Calls `run` when other writers allow, and again, alone, if it collides with one.
    SqlResult runBesideOthers(const Script &script, const std::stop_token &stop,
                              const std::function<SqlResult(const StatementEffect &)> &run);
    SqlResult runOnce(const Script &script, const Bindings &bindings, const StatementEffect &effect,
                      Ending ending, const std::stop_token &stop, const Receipt &receipt = {});
    SqlResult runStatements(const Script &script, const Bindings &bindings, qsizetype pageRows,
                            const std::stop_token &stop);
    /// DuckDB's parse tree of a script that is one SELECT; empty for any other.
    QJsonObject parseSelect(const Script &script);

    LocalWarehouse &m_warehouse;
    std::optional<StatementRunner> m_runner;
    std::optional<QueryBatcher> m_batcher;
    Fields m_pagedColumns;
    QString m_receiptCatalog;
};

} // namespace rowcall
