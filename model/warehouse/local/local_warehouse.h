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

    /// Throws if the default catalog cannot be opened. `onStatement` is as for duck::Database.
    explicit LocalWarehouse(const QString &dataFolder, const QTimeZone &zone = QTimeZone::utc(),
                            const std::function<void()> &onStatement = {});

    std::unique_ptr<Session> openSession() override;
    std::unique_ptr<TaskSession> openTaskSession() override;
    std::unique_ptr<SqlAnalyzer> openAnalyzer() override;
    Dialect dialect() const override { return Dialect::DuckDb; }
    QTimeZone timeZone() const override { return m_zone; }
    Catalog catalog(const std::stop_token &stop) override;
    std::optional<CatalogEntry> findTable(const QStringList &name, const std::stop_token &stop) override;

    const duck::Database &database() const { return m_database; }
    RunLedger &ledger() { return m_ledger; }
    WriteGate &writeGate() { return m_writeGate; }
    void createCatalog(const CreateCatalog &request);
    /// A sentence for each file that could not be opened as a catalog, and is left as it is.
    QStringList unreadableCatalogs() const { return m_unreadableCatalogs.values(); }
    /// Moves what is only in the catalogs' logs into their files, which can change the ids of rows. False if
    /// an open transaction prevents that for now.
    bool checkpoint();

private:
    QDir m_folder;
    QTimeZone m_zone;
    QMap<QString, QString> m_unreadableCatalogs; ///< By their names in lower case.
    duck::Database m_database;
    RunLedger m_ledger{m_database};
    WriteGate m_writeGate;
    std::mutex m_catalogMutex;
};

} // namespace rowcall
