#include "model/starters/job_from_tables.h"

#include "model/data/wording.h"
#include "model/job/copy_type.h"
#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"
#include "model/starters/starter_query.h"
#include "model/table/table_reader.h"
#include "model/warehouse/new_table.h"
#include "model/workspace/workspace.h"

#include <QRegularExpression>

namespace rowcall {

namespace {

/// Names that a new schema cannot have. One like a catalog's would be ambiguous.
QStringList schemaNamesIn(const Catalog &catalog)
{
    QStringList names{"config", "main", "temp", "system", "information_schema", "pg_catalog"};
    for (const CatalogEntry &entry : catalog.entries)
        names << entry.name.catalog << entry.name.schema;
    return names;
}

RowSet controlRowsFor(Warehouse &source, const QList<TableName> &tables, const QString &targetSchema,
                      const std::stop_token &stop)
{
    const Type text(Kind::Text);
    const auto textOrNull = [](const QString &value) {
        return value.isEmpty() ? Value() : Value::text(value);
    };
    const NameStyle style = source.nameStyle(stop);
    RowSet rows({{"source_table", text}, {"target_table", text}, {"key_columns", text}, {"watermark", text}});
    QStringList targets;
    for (const TableName &name : tables) {
        const CatalogEntry table = existingTable(source, name, stop);
        targets << uniqueName(name.table, targets);
        rows.append(
            Values{Value::text(name.readable(style)),
                   Value::text(quoteNameIfNeeded(targetSchema) + '.' + quoteNameIfNeeded(targets.last())),
                   textOrNull(table.key.join(", ")), textOrNull(proposeWatermark(table))});
    }
    return rows;
}

Task copyStep(const QString &sourceWarehouse, const QString &loopKey)
{
    Task copy{.key = "copy", .type = &copyType(), .parent = loopKey};
    copy.settings.setText("from_warehouse_id", sourceWarehouse);
    copy.settings.setText("from_table", "{{input.source_table}}");
    copy.settings.setText("table", "{{input.target_table}}");
    copy.settings.set("key", Value::list({Value::text("{{input.key_columns}}")}));
    copy.settings.setText("watermark", "{{input.watermark}}");
    return copy;
}

} // namespace

QString proposeWatermark(const CatalogEntry &table)
{
    // A column such as created_at would miss the rows that change later.
    static const QRegularExpression saysChanged(
        R"(\A(sys|row|record|date|time|dt)?(last)?(updated?|modified|modify|changed?|edited|write)(at|on|date|time|datetime|timestamp|ts|dt|utc)?\z)");
    static const QRegularExpression isInstant("timestamp|datetime",
                                              QRegularExpression::CaseInsensitiveOption);
    const auto found = std::ranges::find_if(table.columns, [](const CatalogColumn &column) {
        return column.typeName.contains(isInstant) && comparableName(column.name).contains(saysChanged);
    });
    return table.key.isEmpty() || found == table.columns.end() ? QString() : found->name;
}

QString createJobFromTables(Workspace &workspace, const QList<TableName> &tables, const std::stop_token &stop)
{
    if (tables.isEmpty())
        throw Error(Tr::tr("Tick the tables to copy."));
    const QString sourceId = tables.first().warehouse;
    Warehouse &local = workspace.warehouse(localWarehouseId);
    const Catalog catalog = local.catalog(stop);
    // The job replaces tables, so it gets a schema that holds none of the user's.
    const QString schema = uniqueName(keyFrom(sourceId), schemaNamesIn(catalog));
    const RowSet rows = controlRowsFor(workspace.warehouse(sourceId), tables, schema, stop);

    QStringList tableNames;
    for (const CatalogEntry &entry : catalog.entries)
        tableNames << entry.name.table;
    const TableName control{catalog.defaultCatalog, "config", uniqueName(schema + "_tables", tableNames)};
    saveAsNewTable(local, control, rows);
    local.openSession()->query("CREATE SCHEMA " + quoteName(schema));

    const Task lookup = writeStarterQuery(workspace, "read_" + control.table,
                                          "SELECT " + namesOf(rows.columns()).join(", ") + "\nFROM "
                                              + control.readable() + ";\n");
    const Task loop{
        .key = "each_table",
        .type = &TaskType::forEach(),
        .dependsOn = {lookup.key},
        .loop = {.inputs = rowsReferenceTo(lookup.key), .concurrency = 2, .key = {"target_table"}}};
    QString key = uniqueName("copy_" + schema, workspace.jobKeys());
    workspace.writeText(jobPathOf(key), jobToJson({.name = Tr::tr("Copy %1 tables").arg(schema),
                                                   .tasks = {lookup, loop, copyStep(sourceId, loop.key)}}));
    return key;
}

} // namespace rowcall
