#include "model/starters/job_from_table.h"

#include "model/data/wording.h"
#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"
#include "model/run/loop_previews.h"
#include "model/starters/starter_query.h"
#include "model/table/table_reader.h"
#include "model/workspace/workspace.h"

namespace rowcall {

QString createJobFromTable(Workspace &workspace, const TableName &name)
{
    Warehouse &warehouse = workspace.warehouse(name.warehouse);
    const CatalogEntry table = existingTable(warehouse, name, {});
    const NameStyle style = warehouse.nameStyle({});
    const QString stem = keyFrom(table.name.table).isEmpty() ? "rows" : keyFrom(table.name.table);
    QStringList columns;
    QStringList selected;
    Parameters mappings;
    for (const CatalogColumn &column : table.columns) {
        QString marker = keyFrom(column.name);
        if (marker.isEmpty() || marker.front().isDigit())
            marker.prepend("column_");
        marker = uniqueName(marker, keysOf(mappings));
        mappings.append({marker, Reference{{"input", column.name}}.spelled()});
        columns << quoteNameIfNeeded(column.name, style);
        selected << ':' + marker + " AS " + columns.last();
    }

    Task lookup = writeStarterQuery(
        workspace, "read_" + stem, "SELECT " + columns.join(", ") + "\nFROM " + name.readable(style) + ";\n");
    Task body = writeStarterQuery(workspace, "process_" + stem + "_row",
                                  "-- " + Tr::tr("Runs once for each row. Replace this with your own query.")
                                      + "\nSELECT " + selected.join(",\n       ") + ";\n");
    const Task loop{.key = "for_each_" + stem,
                    .type = &TaskType::forEach(),
                    .dependsOn = {lookup.key},
                    .loop = {rowsReferenceTo(lookup.key), 2}};
    lookup.warehouse = body.warehouse = name.warehouse;
    body.parent = loop.key;
    body.parameters = mappings;

    QString key = uniqueName("process_" + stem, workspace.jobKeys());
    Job job{.name = Tr::tr("Process %1").arg(table.name.table), .tasks = {lookup, loop, body}};
    JobPreview jobPreview(workspace, workspace.snapshot(key, job));
    job.task(loop.key)->loop.key = previewLoops(jobPreview, job, {}).loops[loop.key].proposedKey;
    workspace.writeText(jobPathOf(key), jobToJson(job));
    return key;
}

} // namespace rowcall
