#pragma once

#include "model/warehouse/catalog.h"

#include <stop_token>

namespace rowcall {

class Workspace;

/// The column that says when a row was last changed. Nothing if the table has none, or no key by which a
/// changed row could replace its earlier copy.
QString proposeWatermark(const CatalogEntry &table);

/// Writes a control table that lists these tables of one warehouse, and a job that copies each into a new
/// schema of the local one. Gives the job's key.
QString createJobFromTables(Workspace &workspace, const QList<TableName> &tables,
                            const std::stop_token &stop);

} // namespace rowcall
