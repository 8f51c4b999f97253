#include "app/cli/import_command.h"

#include "app/cli/console.h"
#include "app/cli/error_text.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/table/import/importer.h"
#include "model/warehouse/session_transaction.h"
#include "model/workspace/workspace.h"

namespace rowcall {

namespace {

QString optionNameOf(QString setting)
{
    return setting.replace('_', '-');
}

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
    JsonObject json;
    for (const ImportSetting &setting : importSettings()) {
        const QString option = optionNameOf(setting.key);
        if (setting.form == ImportSetting::Word)
            choiceOf(parser, option, setting.words());
        json.setText(setting.key, parser.value(option));
    }
    ImportOptions options = ImportOptions::fromJson(json);
    for (const QString &assignment : parser.values("type")) {
        if (!assignment.contains('='))
            throw Error(Tr::tr("--type takes COLUMN=TYPE, such as zip=text."));
        options.types.insert(assignment.section('=', 0, -2), typeLabelled(assignment.section('=', -1)));
    }
    return options;
}

/// A line for each choice, with the option that makes it.
QString choiceLines(const QList<ImportChoice> &choices)
{
    QString lines;
    for (const ImportChoice &choice : choices) {
        const QString option = choice.column.isEmpty() ? optionNameOf(choice.setting) + ' ' + choice.value
                                                       : "type " + choice.column + '=' + choice.value;
        lines += "\n  --" + option.leftJustified(22) + "  " + choice.label;
    }
    return lines;
}

void report(const ImportSource &source, const ImportTarget &target, bool asJson)
{
    Values notices;
    for (const ImportNotice &notice : source.notices) {
        notices.push_back(Value::text(notice.text));
        console::tell(notice.setting.isEmpty()
                          ? notice.text + choiceLines(notice.choices)
                          : notice.text + ' '
                                + Tr::tr("--%1 picks another.").arg(optionNameOf(notice.setting)));
    }
    QStringList name = target.table.parts();
    name.removeAll(QString());
    if (asJson)
        console::print(toJson(Value::record({{"table", Value::text(name.join('.'))},
                                             {"rows", Value::integer(source.rowCount)},
                                             {"notices", Value::list(notices)}}))
                       + '\n');
    else
        console::printLine(
            Tr::tr("Imported %Ln row(s) into %1.", nullptr, source.rowCount).arg(target.table.brief()));
}

ExitStatus runImport(const Call &call)
{
    const QCommandLineParser &parser = call.options;
    const QString file = parser.positionalArguments().at(1);
    const QString path = call.caller.importPath;
    const ImportOptions options = optionsOf(parser);
    const auto mode = ImportMode(std::max<qsizetype>(choiceOf(parser, "mode", importModeWords()), 0));
    if (!parser.isSet("table"))
        throw Error(Tr::tr("--table has to name the table that gets the rows."));
    if (parser.isSet("key") != (mode == ImportMode::Update))
        throw Error(Tr::tr("--mode update and --key go together."));
    if (!QFileInfo(path).isFile())
        throw Error(Tr::tr("%1: The file does not exist.").arg(file));

    Warehouse &warehouse = call.workspace.warehouse(parser.value("warehouse"));
    ImportTarget target = ImportTarget::named(parser.value("table"), warehouse, call.stop);
    target.mode = mode;
    target.keys = parser.values("key");

    try {
        SessionTransaction reader(warehouse);
        const auto source = openImportFor(target, reader, path, options,
                                          call.workspace.warehouse(localWarehouseId), call.stop);
        importRows(*source, target, warehouse, call.stop);
        report(*source, target, parser.isSet("json"));
        return ExitStatus::Success;
    } catch (const Error &error) {
        console::tell(Tr::tr("%1: %2\nNothing was imported.")
                          .arg(file, commandLineText(error) + choiceLines(ImportProblem::of(error).choices)));
        return ExitStatus::NotSuccessful;
    }
}

} // namespace

Command importCommand()
{
    QList<QCommandLineOption> options{
        {"table", Tr::tr("The table. It is created if there is none."), "NAME"},
        {"warehouse", Tr::tr("The table's warehouse. The default is local."), "ID", localWarehouseId},
        {"mode", Tr::tr("append (the default), replace or update."), "MODE"},
        {"key", Tr::tr("For update: a column that identifies a row. Can be repeated."), "COLUMN"},
        {"type", Tr::tr("A new column's type, such as zip=text. Can be repeated."), "COLUMN=TYPE"}};
    for (const ImportSetting &setting : importSettings()) {
        options.append({optionNameOf(setting.key), setting.help,
                        setting.form == ImportSetting::Word     ? setting.words().join(' ')
                        : setting.form == ImportSetting::Number ? "N"
                                                                : "NAME"});
    }
    return {"import",
            "FILE",
            Tr::tr("Read a CSV file, a workbook, Parquet or JSON into a table, all or nothing."),
            options,
            runImport,
            Command::Long};
}

} // namespace rowcall
