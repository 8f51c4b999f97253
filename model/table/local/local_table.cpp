#include "model/table/local/local_table.h"

#include "model/table/fitted_rows.h"
#include "model/table/local/local_save_plan.h"
#include "model/table/local/local_table_reader.h"
#include "model/table/local/local_table_saver.h"
#include "model/table/row_staging.h"
#include "model/warehouse/local/local_warehouse.h"

namespace rowcall {

LocalTable::LocalTable(LocalWarehouse &warehouse, TableName name)
    : m_warehouse(warehouse)
    , m_name(std::move(name))
{
}

std::shared_ptr<TableReader> LocalTable::read(const TableQuery &query, const std::stop_token &stop)
{
    // A checkpoint can renumber rows, so one that is due must not come while they are read.
    m_warehouse.checkpoint();
    return std::make_shared<LocalTableReader>(m_warehouse, m_name, query, stop);
}

void LocalTable::save(const TableEdits &edits, const std::stop_token &stop)
{
    saveLocalTable(m_warehouse, m_name, edits, stop);
}

QList<SaveStep> LocalTable::plan(const TableEdits &edits, const std::stop_token &)
{
    return planLocalSave(m_name, edits);
}

RowLocations LocalTable::locate(const TableEdits &edits, const std::stop_token &)
{
    return locateLocalRows(m_warehouse, m_name, edits);
}

void LocalTable::append(const RowStream &rows, const std::stop_token &stop)
{
    const std::unique_ptr<Session> session = m_warehouse.openSession();
    // DuckDB's appender knows no defaults, so the rows go through a temporary table.
    stageRows(*session, "appended", fittedTo(session->columnsOf(m_name.quoted(), stop), rows), stop);
    const QString insert = "INSERT INTO " + m_name.quoted() + " BY NAME FROM temp.appended";
    session->transact([&] { session->query(insert, {}, stop); }, stop);
}

} // namespace rowcall
