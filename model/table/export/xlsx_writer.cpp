#include "model/table/export/xlsx_writer.h"

#include "model/data/error.h"
#include "model/data/wording.h"
#include "model/table/export/xlsx_cell.h"
#include "model/table/export/zip_writer.h"
#include "model/table/spreadsheet_text.h"

#include <QTemporaryFile>

namespace rowcall {
namespace {

constexpr qsizetype maxSheetColumns = 16'384;
constexpr qsizetype firstCustomFormat = 164;
constexpr qsizetype bytesPerWrite = 1 << 16;
constexpr auto sheetSchema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr auto relationSchema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

QByteArray xmlStart(const QByteArray &root, const QByteArray &schema)
{
    return R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
           "\n<"
           + root + R"( xmlns=")" + schema + R"(">)";
}

QByteArray relationshipsXml(const QList<std::pair<QByteArray, QByteArray>> &typesAndTargets)
{
    QByteArray xml =
        xmlStart("Relationships", "http://schemas.openxmlformats.org/package/2006/relationships");
    for (int number = 0; const auto &[type, target] : typesAndTargets)
        xml += R"(<Relationship Id="rId)" + QByteArray::number(++number) + R"(" Type=")" + relationSchema
               + '/' + type + R"(" Target=")" + target + R"("/>)";
    return xml + "</Relationships>";
}

QByteArray contentTypesXml()
{
    const auto partType = [](const QByteArray &part, const QByteArray &type) -> QByteArray {
        return R"(<Override PartName="/xl/)" + part
               + R"(.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.)" + type
               + R"(+xml"/>)";
    };
    return xmlStart("Types", "http://schemas.openxmlformats.org/package/2006/content-types")
           + R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
           + partType("workbook", "sheet.main") + partType("worksheets/sheet1", "worksheet")
           + partType("styles", "styles") + partType("sharedStrings", "sharedStrings") + "</Types>";
}

QByteArray workbookXml()
{
    return xmlStart("workbook", sheetSchema)
           + R"(<bookViews><workbookView/></bookViews><sheets><sheet xmlns:r=")" + relationSchema
           + R"(" name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>)";
}

/// "A" for 0, "AA" for 26.
QByteArray columnLetters(qsizetype column)
{
    return (column < 26 ? QByteArray() : columnLetters(column / 26 - 1)) + char('A' + column % 26);
}

/// A part of the workbook that grows with the rows, and so is kept on disk.
class LongPart
{
public:
    explicit LongPart(const QByteArray &root)
        : m_root(root)
        , m_unwritten(xmlStart(root, sheetSchema))
    {
        if (!m_file.open())
            throw Error(m_file.errorString());
    }

    void append(const QByteArray &xml)
    {
        m_unwritten += xml;
        if (m_unwritten.size() >= bytesPerWrite)
            write();
    }

    /// Gives the file's path.
    QString finish()
    {
        m_unwritten += "</" + m_root + '>';
        write();
        return m_file.fileName();
    }

private:
    void write()
    {
        if (m_file.write(m_unwritten) != m_unwritten.size() || !m_file.flush())
            throw Error(m_file.errorString());
        m_unwritten.resize(0);
    }

    QByteArray m_root;
    QByteArray m_unwritten;
    QTemporaryFile m_file;
};

class SheetWriter
{
public:
    explicit SheetWriter(const Fields &columns)
        : m_columns(columns)
    {
        if (columns.size() > maxSheetColumns)
            throw Error(Tr::tr("A sheet holds %1 columns, and there are %2.")
                            .arg(grouped(maxSheetColumns), grouped(columns.size())));
        Values names;
        QByteArray widths;
        for (const Field &field : columns) {
            m_letters << columnLetters(m_letters.size());
            names.push_back(Value::text(field.name));
            const QByteArray number = QByteArray::number(m_letters.size());
            const auto width =
                std::clamp<qsizetype>(field.name.size() + 3, field.type.isNumber() ? 12 : 20, 50);
            widths += R"(<col min=")" + number + R"(" max=")" + number + R"(" width=")"
                      + QByteArray::number(width) + R"(" customWidth="1"/>)";
        }
        m_sheet.append(R"(<sheetViews><sheetView workbookViewId="0">)"
                       R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)"
                       "</sheetView></sheetViews>");
        m_sheet.append("<cols>" + widths + "</cols><sheetData>");
        writeRow(names);
    }

    void writeRow(const Values &cells)
    {
        if (++m_row > excel::maxRows)
            throw Error(Tr::tr("A sheet holds %1 rows under its header, and there are more. CSV and Parquet "
                               "have no limit.")
                            .arg(grouped(excel::maxRows - 1)));
        const QByteArray row = QByteArray::number(m_row);
        m_sheet.append(R"(<row r=")" + row + R"(">)");
        for (qsizetype column = 0; column < m_columns.size(); ++column) {
            try {
                if (!cells[column].isNull())
                    writeCell(m_letters[column] + row, XlsxCell::of(cells[column]));
            } catch (const Error &error) {
                error.raiseWithin(
                    Tr::tr("Row %1, column %2").arg(grouped(m_row - 1), m_columns[column].name));
            }
        }
        m_sheet.append("</row>");
    }

    void save(const QString &path, const std::stop_token &stop)
    {
        m_sheet.append("</sheetData>");
        ZipWriter archive(path);
        archive.add("[Content_Types].xml", contentTypesXml());
        archive.add("_rels/.rels", relationshipsXml({{"officeDocument", "xl/workbook.xml"}}));
        archive.add("xl/workbook.xml", workbookXml());
        archive.add("xl/_rels/workbook.xml.rels", relationshipsXml({{"worksheet", "worksheets/sheet1.xml"},
                                                                    {"styles", "styles.xml"},
                                                                    {"sharedStrings", "sharedStrings.xml"}}));
        archive.add("xl/styles.xml", stylesXml());
        archive.addFile("xl/worksheets/sheet1.xml", m_sheet.finish());
        archive.addFile("xl/sharedStrings.xml", m_strings.finish());
        archive.close(stop);
    }

private:
    struct Style
    {
        QByteArray numberFormat;
        bool isBold = false;

        bool operator==(const Style &) const = default;
    };

    void writeCell(const QByteArray &place, const XlsxCell &cell)
    {
        const Style style{cell.numberFormat, m_row == 1};
        if (!m_styles.contains(style))
            m_styles << style;
        QByteArray content = cell.xml;
        // Not all readers undo the escapes of text that stands in the sheet itself.
        if (cell.content == XlsxCell::Text) {
            m_strings.append(R"(<si><t xml:space="preserve">)" + cell.xml + "</t></si>");
            content = QByteArray::number(m_stringCount++);
        }
        const char type = cell.content == XlsxCell::Text      ? 's'
                          : cell.content == XlsxCell::Boolean ? 'b'
                                                              : 'n';
        m_sheet.append(R"(<c r=")" + place + R"(" s=")" + QByteArray::number(m_styles.indexOf(style))
                       + R"(" t=")" + type + R"("><v>)" + content + "</v></c>");
    }

    QByteArray stylesXml() const
    {
        QByteArray formats;
        QByteArray styles = R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)";
        for (qsizetype index = 1; index < m_styles.size(); ++index) {
            const QByteArray id = QByteArray::number(firstCustomFormat + index - 1);
            formats +=
                R"(<numFmt numFmtId=")" + id + R"(" formatCode=")" + m_styles[index].numberFormat + R"("/>)";
            styles += R"(<xf numFmtId=")" + id + R"(" fontId=")" + (m_styles[index].isBold ? '1' : '0')
                      + R"(" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>)";
        }
        const QByteArray face = R"(<sz val="11"/><name val="Calibri"/>)";
        return xmlStart("styleSheet", sheetSchema) + "<numFmts>" + formats + "</numFmts><fonts><font>" + face
               + "</font><font><b/>" + face + "</font></fonts>"
               + R"(<fills><fill><patternFill patternType="none"/></fill>)"
                 R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
                 "<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
                 R"(<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
                 "<cellXfs>"
               + styles
               + R"(</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)"
                 "</styleSheet>";
    }

    Fields m_columns;
    QByteArrayList m_letters;
    LongPart m_sheet{"worksheet"};
    LongPart m_strings{"sst"};
    QList<Style> m_styles{{"General"}};
    qint64 m_stringCount = 0;
    int m_row = 0;
};

} // namespace

void writeXlsx(const RowStream &rows, const QString &path, const std::stop_token &stop)
{
    SheetWriter sheet(rows.columns);
    rows.read(
        [&sheet](const RowSet &page) {
            for (qsizetype row = 0; row < page.rowCount(); ++row)
                sheet.writeRow(page.row(row));
        },
        stop);
    sheet.save(path, stop);
}

} // namespace rowcall
