#include "model/table/export/export_sheet.h"

#include "model/data/error.h"

#include <QFileInfo>

namespace rowcall {

const QList<ColumnFormat> &ColumnFormat::all()
{
    static const QList<ColumnFormat> formats{
        {"whole", Tr::tr("Whole number: 1,235"), "#,##0"},
        {"decimal", Tr::tr("Two places: 1,234.50"), "#,##0.00", false, 2},
        {"percent", Tr::tr("Percent: 12.5%"), "0.0%", false, 3},
        {"dollar", Tr::tr("Dollars: $1,234.50"), "&quot;$&quot;#,##0.00", false, 2},
        {"euro", Tr::tr("Euros: 1,234.50 €"), "#,##0.00\\ &quot;€&quot;", false, 2},
        {"pound", Tr::tr("Pounds: £1,234.50"), "&quot;£&quot;#,##0.00", false, 2},
        {"day", Tr::tr("Day: 31 Jan 2027"), "d\\ mmm\\ yyyy", true},
        {"month", Tr::tr("Month: Jan 2027"), "mmm\\ yyyy", true},
    };
    return formats;
}

const ColumnFormat *ColumnFormat::named(const QString &word)
{
    const auto found = std::ranges::find(all(), word, &ColumnFormat::word);
    return found == all().end() ? nullptr : &*found;
}

void checkExportFormat(const QString &path, qsizetype sheetCount)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!QStringList{"csv", "json", "parquet", "xlsx"}.contains(suffix))
        throw Error(Tr::tr("Its name has to end in .csv, .xlsx, .parquet or .json."));
    if (sheetCount > 1 && suffix != "xlsx")
        throw Error(Tr::tr("Only an .xlsx file holds several sheets."));
}

} // namespace rowcall
