#pragma once

#include "model/warehouse/server/server_session.h"

namespace rowcall {

class ServerAnalyzer final : public SqlAnalyzer
{
public:
    explicit ServerAnalyzer(ServerWarehouse &warehouse);

    bool isOneSelect(const Script &script) override;
    Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                    std::stop_token stop) override;
    void checkSyntax(const Script &script, const std::stop_token &stop) override;
    void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    void checkNames(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    bool mayChangeCatalog(const Script &script, const std::stop_token &stop) override;
    QString lastingEffect(const Script &script) override;
    QStringList soleTable(const Script &script, const std::stop_token &stop) override;
    bool redefinesAny(const Script &, const QStringList &) override { return true; }

private:
    bool mayChangeCatalog(const Statement &statement, const std::stop_token &stop);

    ServerWarehouse &m_warehouse;
    ServerSession m_session;
};

} // namespace rowcall
