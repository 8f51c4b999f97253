#include "model/table/import/workbook/ods_reader.h"

#include "model/table/spreadsheet_text.h"

#include <QRegularExpression>

namespace rowcall {

namespace {

constexpr auto odsContent = "content.xml";
constexpr int longestSpaceRun = 1000;

/// 1 where the attribute is missing. No count reaches further than a sheet does.
int countIn(const QXmlStreamReader &xml, QStringView name)
{
    return std::clamp(attributeOf(xml, name).toInt(), 1, excel::maxRows + 1);
}

/// The paragraphs of the cell at which `xml` is, without its comments. Nothing if it has none.
std::optional<QString> readShownText(QXmlStreamReader &xml)
{
    std::optional<QString> text;
    for (int depth = 0; depth >= 0 && !xml.atEnd();) {
        const QXmlStreamReader::TokenType token = xml.readNext();
        if (token == QXmlStreamReader::EndElement) {
            --depth;
        } else if (token == QXmlStreamReader::Characters && depth > 0 && text) {
            *text += xml.text();
        } else if (token == QXmlStreamReader::StartElement && depth == 0 && xml.name() != u"p") {
            xml.skipCurrentElement();
        } else if (token == QXmlStreamReader::StartElement) {
            if (depth++ == 0)
                text = text ? *text + '\n' : QString();
            else if (text && xml.name() == u"s")
                *text += QString(std::min(countIn(xml, u"c"), longestSpaceRun), ' ');
            else if (text && (xml.name() == u"tab" || xml.name() == u"line-break"))
                *text += xml.name() == u"tab" ? '\t' : '\n';
        }
    }
    return text;
}

/// PT30H05M00S, in days.
double daysOfDuration(const QString &duration)
{
    static const QRegularExpression pattern(R"(^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$)");
    const QRegularExpressionMatch match = pattern.match(duration);
    const auto part = [&match](int index) { return match.captured(index).toDouble(); };
    const double days = part(2) + (part(3) + (part(4) + part(5) / 60) / 60) / 24;
    return !match.hasMatch() ? qQNaN() : match.captured(1).isEmpty() ? days : -days;
}

struct OdsCell
{
    QString type;
    QString value;
    std::optional<QString> shown;
    QString formula;

    /// These are passed over at once, since one element may stand for millions of them.
    bool isEmpty() const
    {
        const bool isText = type.isEmpty() || type == "string" || type == "void";
        return isText && value.isEmpty() && (shown ? shown->isEmpty() : formula.isEmpty());
    }
};

OdsCell readOdsCell(QXmlStreamReader &xml)
{
    OdsCell cell;
    for (const QXmlStreamAttribute &attribute : xml.attributes()) {
        // LibreOffice adds a type of its own, which alone tells an error from text.
        if (attribute.name() == u"value-type" && cell.type != "error")
            cell.type = attribute.value().toString();
        else if (attribute.name() == u"value" || attribute.name().endsWith(u"-value"))
            cell.value = attribute.value().toString();
        else if (attribute.name() == u"formula")
            cell.formula = attribute.value().toString();
    }
    cell.shown = readShownText(xml);
    return cell;
}

void addOdsCell(const OdsCell &cell, CellPlace place, SheetCells &cells)
{
    static const QRegularExpression paddedCode(R"(^(0\d+|\d+(-\d+)+)$)");
    static const NumberFormat elapsed = NumberFormat::ofCode("[h]:mm:ss");
    const QString shown = cell.shown.value_or(QString());
    if (!cell.formula.isEmpty() && cell.value.isEmpty() && !cell.shown)
        throw neverCalculated(place);
    if (cell.type == "error")
        cells.addSpelled(place, shown.startsWith('#') ? shown : '#' + shown);
    else if (cell.type == "date")
        cells.addSpelled(place, cell.value);
    else if (cell.type == "time")
        cells.addNumber(place, daysOfDuration(cell.value), elapsed);
    else if (cell.type == "boolean" || cell.formula == "of:=TRUE()" || cell.formula == "of:=FALSE()")
        cells.addBoolean(place, cell.value == "true" || cell.value == "1");
    else if (cell.type.isEmpty() || cell.type == "string" || cell.type == "void")
        cells.addText(place, cell.value.isEmpty() ? shown : cell.value);
    else if (paddedCode.match(shown).hasMatch()
             && QString(shown).remove('-').toDouble() == cell.value.toDouble())
        cells.addText(place, shown);
    else
        cells.addNumber(place, cell.value, {});
}

/// Gives how many rows the element at which `xml` is stands for.
int readOdsRow(QXmlStreamReader &xml, int firstRow, SheetCells &cells)
{
    const int rows = countIn(xml, u"number-rows-repeated");
    const bool isHidden = !QStringList{"", "visible"}.contains(attributeOf(xml, u"visibility"));
    for (int column = 1; xml.readNextStartElement();) {
        const int end = std::min(column + countIn(xml, u"number-columns-repeated"), 2 * excel::maxRows);
        if (const int spanned = countIn(xml, u"number-rows-spanned"); spanned > 1)
            cells.merge({firstRow, column}, firstRow + spanned - 1);
        const bool isCovered = xml.name() != u"table-cell";
        const OdsCell cell = readOdsCell(xml);
        for (int row = firstRow; !isCovered && !cell.isEmpty() && row < firstRow + rows; ++row) {
            for (int repeated = column; repeated < end; ++repeated)
                addOdsCell(cell, {row, repeated}, cells);
            if (isHidden)
                cells.hideRow(row);
        }
        column = end;
    }
    return rows;
}

class OdsWorkbook final : public Workbook
{
public:
    explicit OdsWorkbook(XmlArchive archive)
        : m_archive(std::move(archive))
    {
        QString style;
        QSet<QString> hidingStyles;
        m_archive.forEachElement(odsContent, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"style") {
                style = attributeOf(xml, u"name");
            } else if (xml.name() == u"table-properties" && attributeOf(xml, u"display") == "false") {
                hidingStyles.insert(style);
            } else if (xml.name() == u"table") {
                sheets.append(
                    {attributeOf(xml, u"name"), hidingStyles.contains(attributeOf(xml, u"style-name"))});
                xml.skipCurrentElement();
            }
        });
    }

    SheetCells cellsOf(qsizetype sheet) const override
    {
        SheetCells cells;
        qsizetype index = 0;
        int row = 1;
        m_archive.forEachElement(odsContent, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"table" && index++ != sheet)
                xml.skipCurrentElement();
            else if (xml.name() == u"table-row")
                row = std::min(row + readOdsRow(xml, row, cells), 2 * excel::maxRows);
        });
        return cells;
    }

private:
    XmlArchive m_archive;
};

} // namespace

std::unique_ptr<Workbook> openOds(XmlArchive archive)
{
    return std::make_unique<OdsWorkbook>(std::move(archive));
}

} // namespace rowcall
