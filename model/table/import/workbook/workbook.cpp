#include "model/table/import/workbook/workbook.h"

#include "model/table/import/workbook/compound_file.h"
#include "model/table/import/workbook/ods_reader.h"
#include "model/table/import/workbook/xls_reader.h"
#include "model/table/import/workbook/xlsx_reader.h"

namespace rowcall {

namespace {

/// By its content, since programs often give a workbook the wrong one of the suffixes.
std::unique_ptr<Workbook> openWorkbook(const QString &path)
{
    if (CompoundFile::isOne(path))
        return openXls(path);
    XmlArchive archive(path);
    return archive.has("content.xml") ? openOds(std::move(archive)) : openXlsx(std::move(archive));
}

} // namespace

SheetText readWorkbook(const QString &path, const QString &wanted)
{
    const std::unique_ptr<Workbook> book = openWorkbook(path);
    if (book->sheets.isEmpty())
        throw damagedWorkbook(Tr::tr("It has no sheets."));
    SheetText result{.isWorkbook = true};
    for (qsizetype index = 0; index < book->sheets.size(); ++index) {
        const Workbook::Sheet &sheet = book->sheets.at(index);
        result.sheets << sheet.name;
        if (wanted.isEmpty() ? result.text.isEmpty() && !result.problem && !sheet.isHidden
                             : wanted == sheet.name) {
            result.sheet = sheet.name;
            try {
                book->cellsOf(index).moveInto(result);
            } catch (const Error &error) {
                result.problem = error;
            }
        }
    }
    if (result.sheet.isEmpty())
        result.problem =
            Error(Tr::tr("There is no sheet %1. The sheets are: %2.").arg(wanted, result.sheets.join(", ")));
    return result;
}

} // namespace rowcall
