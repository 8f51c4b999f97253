#include "app/cli/import_command.h"

#include "app/cli/console.h"
#include "app/cli/error_text.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/table/import/importer.h"
#include "model/table/table_edits.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

/// The position of the option's value in `words`, or -1 if it is not given.
qsizetype choiceOf(const QCommandLineParser &parser, const QString &option, const QStringList &words)
{
    const qsizetype choice = words.indexOf(parser.value(option).toLower());
    if (choice < 0 && parser.isSet(option))
        throw Error(Tr::tr("--%1 is one of: %2").arg(option, words.join("  ")));
    return choice;
}

ImportOptions optionsOf(const QCommandLineParser &parser)
{
    ImportOptions options{.sheet = parser.value("sheet"), .encoding = parser.value("encoding")};
    options.separator = "\0,;\t|"[choiceOf(parser, "separator", {",", ";", "tab", "|"}) + 1];
    options.decimalMark = "\0.,"[choiceOf(parser, "decimal", {".", ","}) + 1];
    options.dateOrder = DateOrder(choiceOf(parser, "dates", {"dmy", "mdy"}) + 1);
    if (parser.isSet("header-row"))
        options.headerRow = numberFrom(parser.value("header-row"), "--header-row");
    for (const QString &assignment : parser.values("type")) {
        const Fields types = choosableTypes();
        const auto type = std::ranges::find(types, assignment.section('=', -1).toLower(),
                                            [](const Field &field) { return field.type.label(); });
        QStringList labels;
        for (const Field &field : types)
            labels << field.type.label();
        if (type == types.end() || !assignment.contains('='))
            throw Error(
                Tr::tr("--type takes COLUMN=TYPE, where the type is one of: %1").arg(labels.join("  ")));
        options.types.insert(assignment.section('=', 0, -2), type->type);
    }
    return options;
}

ExitStatus runImport(const Call &call)
{
    const QCommandLineParser &parser = call.options;
    const QString file = parser.positionalArguments().at(1);
    const QString path = call.caller.importPath;
    const ImportOptions options = optionsOf(parser);
    const auto mode =
        ImportMode(std::max<qsizetype>(choiceOf(parser, "mode", {"append", "replace", "update"}), 0));
    if (!parser.isSet("table"))
        throw Error(Tr::tr("--table has to name the table that gets the rows."));
    if (parser.isSet("key") != (mode == ImportMode::Update))
        throw Error(Tr::tr("--mode update and --key go together."));
    if (!QFileInfo(path).isFile())
        throw Error(Tr::tr("%1: The file does not exist.").arg(file));

    Warehouse &warehouse = call.workspace.warehouse(localWarehouseId);
    ImportTarget target = ImportTarget::named(parser.value("table"), warehouse);
    target.mode = mode;
    target.keys = parser.values("key");

    try {
        const auto source = openImport(path, options, target.columns, warehouse, call.stop);
        importRows(*source, target, warehouse, call.stop);
        if (parser.isSet("json"))
            console::print(toJson(Value::record(
                               {{"table", Value::text(target.table.catalog + '.' + target.table.brief())},
                                {"rows", Value::integer(source->rowCount)}}))
                           + '\n');
        else
            console::printLine(
                Tr::tr("Imported %1 into %2.").arg(rowCountText(source->rowCount), target.table.brief()));
        if (source->sheets.size() > 1 && options.sheet.isEmpty())
            console::tell(Tr::tr("That was the sheet %1. --sheet picks another.").arg(source->settled.sheet));
        if (source->settled.headerRow > 1 && !options.headerRow)
            console::tell(Tr::tr("Line %1 was taken for the header, and what is above it left out. "
                                 "--header-row picks another.")
                              .arg(*source->settled.headerRow));
        return ExitStatus::Success;
    } catch (const Error &error) {
        console::tell(Tr::tr("%1: %2\nNothing was imported.").arg(file, commandLineText(error)));
        return ExitStatus::NotSuccessful;
    }
}

} // namespace

Command importCommand()
{
    return {"import",
            "FILE",
            Tr::tr("Read a CSV, TSV, xlsx, Parquet or JSON file into a table, all or nothing."),
            {{"table", Tr::tr("The table. It is created if there is none."), "NAME"},
             {"mode", Tr::tr("append (the default), replace or update."), "MODE"},
             {"key", Tr::tr("For update: a column that identifies a row. Can be repeated."), "COLUMN"},
             {"sheet", Tr::tr("The workbook's sheet. The default is the first with cells."), "NAME"},
             {"encoding",
              Tr::tr("Such as windows-1252. The default is UTF-8, or what a byte order mark says."), "NAME"},
             {"separator", Tr::tr(", or ; or | or tab."), "MARK"},
             {"header-row", Tr::tr("The line that has the column names, or 0 for none."), "N"},
             {"decimal", Tr::tr("The decimal mark: . or ,"), "MARK"},
             {"dates", Tr::tr("dmy or mdy: the order in a date such as 03/04/2027."), "ORDER"},
             {"type", Tr::tr("A new column's type, such as zip=text. Can be repeated."), "COLUMN=TYPE"}},
            runImport,
            Command::Long};
}

} // namespace rowcall
