#pragma once

#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/local/write_gate.h"
#include "model/warehouse/warehouse.h"

#include <QDir>

namespace rowcall {

struct CreateCatalog;

/// The embedded DuckDB: one file for each catalog in a folder.
class LocalWarehouse final : public Warehouse
{
public:
    explicit LocalWarehouse(const QString &dataFolder);

    std::unique_ptr<Session> openSession() override;
    Catalog catalog() override;

    const duck::Database &database() const { return m_database; }
    WriteGate &writeGate() { return m_writeGate; }
    void createCatalog(const CreateCatalog &request);

private:
    void attach(const QString &name);

    QDir m_folder;
    duck::Database m_database;
    WriteGate m_writeGate;
    std::mutex m_catalogMutex;
};

} // namespace rowcall
