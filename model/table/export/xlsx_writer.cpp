#include "model/table/export/xlsx_writer.h"

#include "model/data/error.h"
#include "model/table/export/xlsx_sheet.h"
#include "model/table/export/zip_writer.h"

#include <QRegularExpression>

#include <deque>

namespace rowcall {

namespace {

constexpr auto relationSchema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr qsizetype maxSheetNameLength = 31;

QByteArray relationshipsXml(const QList<std::pair<QByteArray, QByteArray>> &typesAndTargets)
{
    QByteArray xml =
        xmlStart("Relationships", "http://schemas.openxmlformats.org/package/2006/relationships");
    for (int number = 0; const auto &[type, target] : typesAndTargets)
        xml += R"(<Relationship Id="rId)" + QByteArray::number(++number) + R"(" Type=")" + relationSchema
               + '/' + type + R"(" Target=")" + target + R"("/>)";
    return xml + "</Relationships>";
}

QByteArray sheetPartName(qsizetype index)
{
    return "worksheets/sheet" + QByteArray::number(index + 1) + ".xml";
}

QByteArray contentTypesXml(qsizetype sheetCount)
{
    const auto partType = [](const QByteArray &part, const QByteArray &type) -> QByteArray {
        return R"(<Override PartName="/xl/)" + part
               + R"(" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.)" + type
               + R"(+xml"/>)";
    };
    QByteArray xml =
        xmlStart("Types", "http://schemas.openxmlformats.org/package/2006/content-types")
        + R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
        + partType("workbook.xml", "sheet.main") + partType("styles.xml", "styles")
        + partType("sharedStrings.xml", "sharedStrings");
    for (qsizetype index = 0; index < sheetCount; ++index)
        xml += partType(sheetPartName(index), "worksheet");
    return xml + "</Types>";
}

/// Excel refuses a workbook in which a name breaks one of these rules.
QStringList legalSheetNames(const QList<ExportSheet> &sheets)
{
    static const QRegularExpression forbidden(
        R"([\[\]:*?/\\\x{0}-\x{1f}\x{fffe}\x{ffff}]|^'|'$|_(?=x[[:xdigit:]]{4}_))");
    QStringList taken{"History"};
    for (const ExportSheet &sheet : sheets) {
        const QString wanted =
            sheet.name.trimmed().isEmpty() ? Tr::tr("Sheet%1").arg(taken.size()) : sheet.name.trimmed();
        const auto endingIn = [&wanted](const QString &end) {
            QString start = wanted.left(maxSheetNameLength - end.size());
            if (start.back().isHighSurrogate())
                start.chop(1);
            return QString(start + end).replace(forbidden, "-");
        };
        QString name = endingIn({});
        for (int number = 2; taken.contains(name, Qt::CaseInsensitive); ++number)
            name = endingIn(QString(" (%1)").arg(number));
        taken << name;
    }
    return taken.sliced(1);
}

QByteArray workbookXml(const QStringList &names, const std::deque<XlsxSheet> &sheets)
{
    QByteArray list;
    QByteArray ranges;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const QByteArray name = names[index].toHtmlEscaped().toUtf8();
        const QByteArray number = QByteArray::number(index + 1);
        list += R"(<sheet xmlns:r=")" + QByteArray(relationSchema) + R"(" name=")" + name + R"(" sheetId=")"
                + number + R"(" r:id="rId)" + number + R"("/>)";
        const auto define = [&](const QByteArray &attributes, const QByteArray &range) {
            ranges += "<definedName " + attributes + R"( localSheetId=")" + QByteArray::number(index)
                      + R"(">')" + QByteArray(name).replace('\'', "''") + "'!" + range + "</definedName>";
        };
        define(R"(name="_xlnm._FilterDatabase" hidden="1")", sheets[index].filterRange());
        define(R"(name="_xlnm.Print_Titles")", sheets[index].headerRange());
    }
    return xmlStart("workbook") + "<bookViews><workbookView/></bookViews><sheets>" + list
           + "</sheets><definedNames>" + ranges + "</definedNames></workbook>";
}

} // namespace

void writeXlsx(const QList<ExportSheet> &sheets, const QString &path, const std::stop_token &stop)
{
    const QStringList names = legalSheetNames(sheets);
    XlsxShared shared;
    std::deque<XlsxSheet> written;
    ZipWriter archive(path);
    QList<std::pair<QByteArray, QByteArray>> relations;
    archive.add("[Content_Types].xml", contentTypesXml(sheets.size()));
    archive.add("_rels/.rels", relationshipsXml({{"officeDocument", "xl/workbook.xml"}}));
    for (qsizetype index = 0; index < sheets.size(); ++index) {
        try {
            written.emplace_back(sheets[index], shared, stop).addTo(archive, "xl/" + sheetPartName(index));
        } catch (const Error &error) {
            error.raiseWithin(sheets.size() > 1 ? Tr::tr("Sheet %1").arg(names[index]) : QString());
        }
        relations.append({"worksheet", sheetPartName(index)});
    }
    relations.emplace_back("styles", "styles.xml");
    relations.emplace_back("sharedStrings", "sharedStrings.xml");
    archive.add("xl/workbook.xml", workbookXml(names, written));
    archive.add("xl/_rels/workbook.xml.rels", relationshipsXml(relations));
    shared.addTo(archive);
    archive.close(stop);
}

} // namespace rowcall
