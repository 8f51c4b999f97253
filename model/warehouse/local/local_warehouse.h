#pragma once

#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/local/run_ledger.h"
#include "model/warehouse/warehouse.h"
#include "model/warehouse/write_gate.h"

#include <QDir>

namespace rowcall {

struct CreateCatalog;

/// The embedded DuckDB: one file for each catalog in a folder.
class LocalWarehouse final : public Warehouse
{
public:
    static constexpr auto defaultCatalog = "workspace";

    explicit LocalWarehouse(const QString &dataFolder);

    std::unique_ptr<Session> openSession() override;
    std::unique_ptr<TaskSession> openTaskSession() override;
    std::unique_ptr<SqlAnalyzer> openAnalyzer() override;
    Dialect dialect() const override { return Dialect::DuckDb; }
    QTimeZone timeZone() const override { return QTimeZone::utc(); }
    Catalog catalog(const std::stop_token &stop) override;

    const duck::Database &database() const { return m_database; }
    RunLedger &ledger() { return m_ledger; }
    WriteGate &writeGate() { return m_writeGate; }
    void createCatalog(const CreateCatalog &request);

private:
    void attach(const QString &name);

    QDir m_folder;
    duck::Database m_database;
    RunLedger m_ledger{m_database};
    WriteGate m_writeGate;
    std::mutex m_catalogMutex;
};

} // namespace rowcall
