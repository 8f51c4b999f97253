#include "model/workspace/fixable_input.h"

#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"
#include "model/table/row_correction.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

/// The one table that the loop's lookup read in this run, if an input can be traced to a row of it by its
/// values.
std::optional<TableName> controlTableOf(Workspace &workspace, const RunRecord &run, const QString &loopKey)
{
    const Job job = jobFromJson(run.definition);
    const Task *lookup = job.task(lookupOf(*job.task(loopKey)));
    if (!lookup || lookup->type != &TaskType::sql() || lookup->warehouse != localWarehouseId)
        return std::nullopt;
    History &history = workspace.history();
    const Code code = history.code(history.attempts({run.task(lookup->key)->id}).last().codeId);
    Warehouse &warehouse = workspace.warehouse(localWarehouseId);
    const std::unique_ptr<SqlAnalyzer> analyzer = warehouse.openAnalyzer();
    const Script script(code.text);
    const QStringList name = analyzer->soleTable(script, {});
    const std::optional<CatalogEntry> entry = name.isEmpty() ? std::nullopt : warehouse.findTable(name, {});
    if (!entry || entry->isView)
        return std::nullopt;
    QStringList columns;
    for (const CatalogColumn &column : entry->columns)
        columns << column.name;
    return analyzer->redefinesAny(script, columns) ? std::nullopt : std::optional(entry->name);
}

} // namespace

FixableInput readFixableInput(Workspace &workspace, const RunRecord &run, const TaskRecord &loop, int number)
{
    History &history = workspace.history();
    QList<RowSet> versions{history.results().read(loop.output, number - 1, 1)};
    for (const InputFix &fix : history.fixes(loop.output.id)) {
        if (fix.iteration == number)
            versions << history.results().read(fix.row, 0, 1);
    }
    return {versions, controlTableOf(workspace, run, loop.key)};
}

void writeFixBack(Workspace &workspace, const FixableInput &input, const RowSet &fixed)
{
    // An earlier fix may or may not have been written to the table, so the row may be any of the versions.
    for (const RowSet &version : input.versions) {
        if (correctRow(workspace.warehouse(localWarehouseId), *input.controlTable, version, fixed))
            return;
    }
    throw Error(
        Tr::tr("%1 has no row with this iteration's values any more.").arg(input.controlTable->brief()));
}

} // namespace rowcall
