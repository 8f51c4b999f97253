#include "app/cli/sql_command.h"

#include "app/cli/console.h"
#include "app/cli/error_text.h"
#include "app/cli/run_report.h"
#include "model/data/json.h"
#include "model/run/sql_executor.h"
#include "model/sql/error_place.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

constexpr qsizetype rowsPerPage = 50'000;

void printSqlResult(Session &session, const SqlResult &page, Format format, const std::stop_token &stop)
{
    if (format == Format::Table && page.rows.columns().isEmpty())
        return;
    console::Table table;
    table.addColumns(page.rows.columns());
    QByteArray json = "[";
    bool isFirst = true;
    session.forEachPage(page, rowsPerPage, stop, [&](const RowSet &rows) {
        for (qsizetype row = 0; format == Format::Json && row < rows.rowCount(); ++row) {
            json += std::exchange(isFirst, false) ? "" : ",\n ";
            appendJson(json, rows.record(row));
        }
        if (format == Format::Json)
            console::print(std::exchange(json, {}));
        else
            table.addRows(rows);
    });
    if (format == Format::Json)
        console::print("]\n");
    else
        table.flush();
}

ExitStatus runSql(const Call &call)
{
    const QString file = call.options.value("file");
    if (call.options.isSet("file") == (call.options.positionalArguments().size() > 1))
        throw Error(Tr::tr("Give either the SQL text or --file."));
    const QString sql = call.options.isSet("file") ? call.caller.sqlText : call.argument();
    Warehouse &warehouse = call.workspace.warehouse(call.options.value("warehouse"));
    const std::unique_ptr<Session> session = warehouse.openSession();

    try {
        const SqlResult result =
            session->execute(Script(sql, warehouse.dialect()), {}, rowsPerPage, call.stop);
        printSqlResult(*session, result, formatOf(call), call.stop);
        if (session->isInTransaction())
            throw neverCommitted();
        if (result.changedRows)
            console::tell(describeChanges(result));
        return ExitStatus::Success;
    } catch (const Error &error) {
        console::tell(commandLineText(error.at(placeInText(error, file, sql))));
        return ExitStatus::NotSuccessful;
    }
}

} // namespace

Command sqlCommand()
{
    return {"sql",
            "[TEXT]",
            Tr::tr("Run SQL and print the last result."),
            {{"file", Tr::tr("Read the SQL from this file."), "F"},
             {"warehouse", Tr::tr("Run it on this warehouse."), "ID", localWarehouseId}},
            runSql,
            Command::Long};
}

} // namespace rowcall
