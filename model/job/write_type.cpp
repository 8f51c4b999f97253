#include "model/job/write_type.h"

#include "model/data/error.h"
#include "model/data/wording.h"
#include "model/job/template.h"
#include "model/table/export/export_sheet.h"

#include <QFileInfo>

namespace rowcall {

namespace {

constexpr auto sheetsField = "sheets";

Reference rowsOfTask(const QString &key)
{
    return {{"tasks", key, "output", "rows"}};
}

QString sourceNamedIn(const QString &rows)
{
    const Template text = Template::lenient(rows);
    if (!text.isOneReference())
        return {};
    const Reference &reference = text.references().first();
    return reference.path == rowsOfTask(reference.task()).path ? reference.task() : QString();
}

void checkSheet(const SheetSettings &sheet)
{
    if (sheet.source.isEmpty())
        throw Error(sheet.json.text("rows").isEmpty()
                        ? Tr::tr("Choose the task whose rows are to be written.")
                        : Tr::tr("A sheet's \"rows\" has to be like {{tasks.TASK.output.rows}}."));
    QStringList words;
    for (const ColumnFormat &format : ColumnFormat::all())
        words << format.word;
    for (const QString &word : sheet.formats) {
        if (!words.contains(word))
            throw Error(Tr::tr("There is no format %1. The formats are: %2.").arg(word, words.join(", ")));
    }
}

QList<SettingProblem> checkWriteTask(const Task &task)
{
    QList<SettingProblem> problems;
    qsizetype sheetCount = 0;
    try {
        const QList<SheetSettings> sheets = sheetsOf(task);
        sheetCount = sheets.size();
        std::ranges::for_each(sheets, checkSheet);
    } catch (const Error &error) {
        problems.append({sheetsField, error.message()});
    }
    try {
        // A reference at the end may bring the suffix.
        if (const QString path = task.text("path").trimmed(); !path.isEmpty() && !path.endsWith("}}"))
            checkExportFormat(path, sheetCount);
    } catch (const Error &error) {
        problems.append({"path", error.message()});
    }
    return problems;
}

} // namespace

QList<SheetSettings> sheetsOf(const Task &task)
{
    QList<SheetSettings> sheets;
    for (const JsonObject &json : task.settings.objects(sheetsField)) {
        SheetSettings sheet{json.text("name"),    sourceNamedIn(json.text("rows")),
                            json.text("title"),   {},
                            json.texts("totals"), json};
        const JsonObject formats = json.object("formats");
        for (const QString &column : formats.keys())
            sheet.formats.insert(column, formats.text(column));
        sheets << sheet;
    }
    return sheets;
}

void setSheets(Task &task, const QList<SheetSettings> &sheets)
{
    QList<JsonObject> objects;
    for (const SheetSettings &sheet : sheets) {
        JsonObject json = sheet.json;
        json.setUnlessDefault("name", Value::text(sheet.name), Value::text({}));
        if (!sheet.source.isEmpty())
            json.setText("rows", rowsOfTask(sheet.source).spelled());
        json.setUnlessDefault("title", Value::text(sheet.title), Value::text({}));
        JsonObject formats;
        for (const auto &[column, word] : sheet.formats.asKeyValueRange())
            formats.setText(column, word);
        json.setObject("formats", formats);
        json.setTexts("totals", sheet.totals);
        objects << json;
    }
    task.settings.setObjects(sheetsField, objects);
}

const TaskType &writeType()
{
    static const TaskType type{
        .field = "write_task",
        .label = Tr::tr("Write file"),
        .newKey = "write_file",
        .icon = "file-output",
        .capabilities = TaskType::CanBeStep | TaskType::CanBeTried | TaskType::GivesRows,
        .settings = {{.field = "path",
                      .label = Tr::tr("File"),
                      .kind = TaskSetting::File,
                      .hint = "reports/{{input.name}}.xlsx",
                      .missingMessage = Tr::tr("Name the file to write.")},
                     {.field = sheetsField,
                      .label = Tr::tr("Sheets"),
                      .kind = TaskSetting::Json,
                      .missingMessage = Tr::tr("Choose the task whose rows are to be written.")}},
        .check = checkWriteTask,
        .describe = [](const Task &task) { return task.text("path"); }};
    return type;
}

} // namespace rowcall
