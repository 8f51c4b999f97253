#pragma once

#include "model/warehouse/local/statement_runner.h"
#include "model/warehouse/sql_analyzer.h"

namespace rowcall {

class LocalAnalyzer final : public SqlAnalyzer
{
public:
    explicit LocalAnalyzer(LocalWarehouse &warehouse);

    bool isOneSelect(const Script &script) override;
    Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                    std::stop_token stop) override;
    void checkSyntax(const Script &script, const std::stop_token &stop) override;
    void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    void checkNames(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    bool mayChangeCatalog(const Script &script, const std::stop_token &stop) override;
    QString lastingEffect(const Script &script) override;
    QStringList soleTable(const Script &script, const std::stop_token &stop) override;
    bool redefinesAny(const Script &script, const QStringList &columns) override;

private:
    /// DuckDB's parse tree of a script that is one SELECT; empty for any other.
    QJsonObject parseSelect(const Script &script);

    LocalWarehouse &m_warehouse;
    StatementRunner m_runner;
};

} // namespace rowcall
