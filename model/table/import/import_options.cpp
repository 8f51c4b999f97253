#include "model/table/import/import_options.h"

#include "model/data/error.h"
#include "model/table/table_edits.h"

#include <QFileInfo>

namespace rowcall {

namespace {

constexpr int latestCentury = 9900;

/// 0 if the setting is not given, else the place of its word from 1.
int answerNumber(const JsonObject &json, const QString &key)
{
    const QString word = json.text(key).toLower();
    const QStringList words = std::ranges::find(importSettings(), key, &ImportSetting::key)->words();
    if (!word.isEmpty() && !words.contains(word))
        throw Error(Tr::tr("%1 is one of: %2").arg(key, words.join("  ")));
    return int(words.indexOf(word)) + 1;
}

std::optional<int> countSetting(const JsonObject &json, const QString &key, int least, int most)
{
    if (json.text(key).isEmpty())
        return std::nullopt;
    bool isNumber = false;
    const int number = json.text(key).toInt(&isNumber);
    if (!isNumber || number < least || number > most)
        throw Error(Tr::tr("%1 is a whole number from %2 to %3.").arg(key).arg(least).arg(most));
    return number;
}

} // namespace

ImportOptions ImportOptions::fromJson(const JsonObject &json)
{
    constexpr int mostRows = 1'000'000;
    ImportOptions options{.sheet = json.text("sheet"),
                          .encoding = json.text("encoding"),
                          .separator = "\0,;\t|"[answerNumber(json, "separator")],
                          .headerRow = countSetting(json, "header_row", 0, mostRows),
                          .decimalMark = "\0.,"[answerNumber(json, "decimal")],
                          .dateOrder = DateOrder(answerNumber(json, "dates")),
                          .century = countSetting(json, "century", 100, latestCentury),
                          .footerRows = countSetting(json, "footer_rows", 0, mostRows),
                          .totals = RowChoice(answerNumber(json, "totals")),
                          .hiddenRows = RowChoice(answerNumber(json, "hidden_rows")),
                          .unitsRow = RowChoice(answerNumber(json, "units_row")),
                          .fillsShortLines = answerNumber(json, "short_lines") != 0,
                          .errorsAreNull = answerNumber(json, "errors") != 0,
                          .newColumns = NewColumns(answerNumber(json, "new_columns")),
                          .widensColumns = answerNumber(json, "narrow_columns") != 0};
    const JsonObject types = json.object("types");
    for (const QString &column : types.keys())
        options.types.insert(column, typeLabelled(types.text(column)));
    return options;
}

QStringList ImportSetting::words() const
{
    QStringList words;
    for (const Answer &answer : answers)
        words << answer.word;
    return words;
}

bool ImportSetting::appliesTo(const QString &path) const
{
    const FileFormat format = formatOfFile(path);
    return files == AllFiles || (format == FileFormat::Text && files != Workbooks)
           || (format == FileFormat::Workbook && files != TextFiles);
}

const QList<ImportSetting> &importSettings()
{
    using enum ImportSetting::Form;
    using enum ImportSetting::Files;
    static const QString detect = Tr::tr("Detect");
    static const QString ask = Tr::tr("Stop and ask");
    static const QList<ImportSetting::Answer> keepOrSkip{{"keep", Tr::tr("Import")},
                                                         {"skip", Tr::tr("Leave out")}};
    static const QList<ImportSetting> settings{
        {"sheet", Text, Workbooks, Tr::tr("Sheet"),
         Tr::tr("The workbook's sheet. The default is the first with cells."), Tr::tr("First with cells")},
        {"encoding",
         Text,
         TextFiles,
         Tr::tr("Encoding"),
         Tr::tr("Such as windows-1252. The default is UTF-8, or what a byte order mark says."),
         Tr::tr("UTF-8, or as marked"),
         {{"windows-1252", "Windows-1252"},
          {"windows-1250", "Windows-1250"},
          {"windows-1251", "Windows-1251"},
          {"UTF-16LE", "UTF-16"},
          {"macintosh", "Mac Roman"},
          {"Shift_JIS", "Shift JIS"},
          {"GB18030", "GB 18030"}}},
        {"separator",
         Word,
         TextFiles,
         Tr::tr("Separator"),
         Tr::tr("What stands between the cells."),
         detect,
         {{",", Tr::tr("Comma")}, {";", Tr::tr("Semicolon")}, {"tab", Tr::tr("Tab")}, {"|", Tr::tr("Bar")}}},
        {"header_row", Number, Sheets, Tr::tr("Header row"),
         Tr::tr("The line that has the column names, or 0 for none."), detect},
        {"decimal",
         Word,
         Sheets,
         Tr::tr("Decimal mark"),
         Tr::tr("The decimal mark."),
         detect,
         {{".", Tr::tr("Point: 1,250.5")}, {",", Tr::tr("Comma: 1.250,5")}}},
        {"dates",
         Word,
         Sheets,
         Tr::tr("Dates"),
         Tr::tr("The order in a date such as 03/04/2027."),
         detect,
         {{"dmy", Tr::tr("Day first")}, {"mdy", Tr::tr("Month first")}}},
        {"century",
         Number,
         Sheets,
         Tr::tr("Two-digit years"),
         Tr::tr("The first of the hundred years in which two-digit years lie, such as 2000 or 1950."),
         ask,
         {{"2000", Tr::tr("2000 to 2099")},
          {"1950", Tr::tr("1950 to 2049")},
          {"1900", Tr::tr("1900 to 1999")}}},
        {"footer_rows", Number, Sheets, Tr::tr("Footer rows"),
         Tr::tr("How many rows to leave out at the end, not counting empty ones."), ask},
        {"totals", Word, Sheets, Tr::tr("Totals"),
         Tr::tr("What to do with rows that add up the rows above them."), ask, keepOrSkip},
        {"hidden_rows", Word, Workbooks, Tr::tr("Hidden rows"),
         Tr::tr("What to do with rows that are hidden or filtered out."), Tr::tr("Import and tell"),
         keepOrSkip},
        {"units_row", Word, Sheets, Tr::tr("Row of units"),
         Tr::tr("What to do with a row of units under the header."), detect, keepOrSkip},
        {"short_lines",
         Word,
         TextFiles,
         Tr::tr("Short lines"),
         Tr::tr("Gives NULL for the cells that a line lacks."),
         ask,
         {{"fill", Tr::tr("Fill with NULL")}}},
        {"errors",
         Word,
         Sheets,
         Tr::tr("Errors in cells"),
         Tr::tr("Gives NULL for a cell with an error such as #N/A."),
         ask,
         {{"null", Tr::tr("Read as NULL")}}},
        {"new_columns",
         Word,
         AllFiles,
         Tr::tr("New columns"),
         Tr::tr("What to do with columns that the table lacks."),
         ask,
         {{"add", Tr::tr("Add to the table")}, {"ignore", Tr::tr("Ignore")}}},
        {"narrow_columns",
         Word,
         AllFiles,
         Tr::tr("Narrow columns"),
         Tr::tr("Gives any of the table's number columns the digits that the file needs."),
         Tr::tr("Widen if guessed"),
         {{"widen", Tr::tr("Widen any")}}}};
    return settings;
}

Type typeLabelled(const QString &label)
{
    QStringList labels;
    for (const Field &choice : choosableTypes()) {
        labels << choice.type.label();
        if (labels.last() == label.toLower())
            return choice.type;
    }
    throw Error(Tr::tr("A column's type is one of: %1").arg(labels.join("  ")));
}

FileFormat formatOfFile(const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix.startsWith("xls") || suffix == "ods")
        return FileFormat::Workbook;
    return suffix == "parquet"       ? FileFormat::Parquet
           : suffix.contains("json") ? FileFormat::Json
                                     : FileFormat::Text;
}

QStringList importSuffixes()
{
    return {"csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "parquet", "json", "jsonl", "ndjson"};
}

} // namespace rowcall
