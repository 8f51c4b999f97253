#include "model/table/import/workbook/xlsx_reader.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace rowcall {

// orcus 0.17 is not used here: it silently drops inline strings, and sheets whose path is absolute.

namespace {

bool isXmlTrue(const QString &word)
{
    return word == "1" || word.compare("true", Qt::CaseInsensitive) == 0;
}

/// The format spells a control character as _x000D_.
QString unescaped(QString text)
{
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    QRegularExpressionMatch match;
    for (qsizetype at = text.indexOf("_x"); at >= 0 && (at = text.indexOf(escape, at, &match)) >= 0; ++at)
        text.replace(at, match.capturedLength(), QChar(match.captured(1).toUShort(nullptr, 16)));
    return text;
}

/// The text of a string that may be made of formatted runs, without its phonetic guides.
QString readRichText(QXmlStreamReader &xml, bool isRun = false)
{
    QString text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"t")
            text += unescaped(xml.readElementText());
        else if (xml.name() == u"r" && !isRun)
            text += readRichText(xml, true);
        else
            xml.skipCurrentElement();
    }
    return text;
}

/// For a reference such as AB12. What it lacks is 0.
CellPlace placeOfReference(QStringView reference)
{
    CellPlace place;
    qsizetype at = 0;
    for (; at < std::min<qsizetype>(reference.size(), 4) && reference[at].isLetter(); ++at)
        place.column = place.column * 26 + (reference[at].toUpper().unicode() - 'A' + 1);
    place.row = reference.sliced(at).toInt();
    return place;
}

bool sumsCellsAbove(QString formula, CellPlace place)
{
    static const QRegularExpression ofRange(R"(^(?:SUM\(|SUBTOTAL\(\d+,)([A-Z]+\d+):([A-Z]+\d+)\)$)");
    static const QRegularExpression ofTableColumn(R"(^SUBTOTAL\(10\d,[^[(]*\[[^]]+\]\)$)");
    if (!formula.startsWith("SU"))
        return false;
    const QRegularExpressionMatch match = ofRange.match(formula.remove('$'));
    const CellPlace last = placeOfReference(match.capturedView(2));
    return ofTableColumn.match(formula).hasMatch()
           || (last.column == place.column && last.row < place.row
               && placeOfReference(match.capturedView(1)).column == place.column);
}

struct StoredCell
{
    QString type;
    int style = 0;
    QString value;
    std::optional<QString> formula;
};

StoredCell readStoredCell(QXmlStreamReader &xml)
{
    StoredCell cell{attributeOf(xml, u"t"), attributeOf(xml, u"s").toInt()};
    while (xml.readNextStartElement()) {
        if (xml.name() == u"f")
            cell.formula = xml.readElementText();
        else if (xml.name() == u"v" || xml.name() == u"is")
            cell.value = xml.name() == u"v" ? unescaped(xml.readElementText()) : readRichText(xml);
        else
            xml.skipCurrentElement();
    }
    return cell;
}

class XlsxWorkbook final : public Workbook
{
public:
    explicit XlsxWorkbook(XmlArchive archive)
        : m_archive(std::move(archive))
    {
        const QString main = partsRelatedTo({}).value("officeDocument", "xl/workbook.xml");
        if (main.endsWith(".bin"))
            throw Error(Tr::tr("Rowcall does not read .xlsb. Save the workbook as .xlsx."));
        const QHash<QString, QString> parts = partsRelatedTo(main);
        m_archive.forEachElement(main, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"sheet") {
                sheets.append({attributeOf(xml, u"name"), attributeOf(xml, u"state").contains("idden")});
                m_sheetParts << parts.value(attributeOf(xml, u"id"), sheets.last().name);
            }
            m_countsFrom1904 |= xml.name() == u"workbookPr" && isXmlTrue(attributeOf(xml, u"date1904"));
            m_awaitsCalculation |= xml.name() == u"calcPr" && isXmlTrue(attributeOf(xml, u"fullCalcOnLoad"));
        });
        // Some writers name this part although they have no strings for it.
        if (const QString strings = parts.value("sharedStrings"); m_archive.has(strings)) {
            m_archive.forEachElement(strings, [this](QXmlStreamReader &xml) {
                if (xml.name() == u"si")
                    m_strings << readRichText(xml);
            });
        }
        if (const QString styles = parts.value("styles"); m_archive.has(styles))
            readStyles(styles);
    }

    SheetCells cellsOf(qsizetype sheet) const override
    {
        SheetCells cells(m_countsFrom1904);
        CellPlace place;
        std::optional<CellPlace> firstFormula;
        bool haveFormulasResults = !m_awaitsCalculation;
        m_archive.forEachElement(m_sheetParts.at(sheet), [&](QXmlStreamReader &xml) {
            if (xml.name() == u"c") {
                place.column = std::max(placeOfReference(attributeOf(xml, u"r")).column, place.column + 1);
                const StoredCell cell = readStoredCell(xml);
                add(cell, place, cells);
                if (cell.formula) {
                    firstFormula = firstFormula.value_or(place);
                    haveFormulasResults |= cell.value != "0" && !cell.value.isEmpty();
                }
            } else if (xml.name() == u"row") {
                const int number = attributeOf(xml, u"r").toInt();
                place = {number > 0 ? std::min(number, std::numeric_limits<int>::max() / 2) : place.row + 1,
                         0};
                if (isXmlTrue(attributeOf(xml, u"hidden")))
                    cells.hideRow(place.row);
            } else if (xml.name() == u"mergeCell") {
                const QStringList corners = attributeOf(xml, u"ref").split(':');
                cells.merge(placeOfReference(corners.first()), placeOfReference(corners.last()).row);
            }
        });
        // A program that cannot calculate stores 0 for each formula, and asks for a calculation on opening.
        if (firstFormula && !haveFormulasResults)
            throw neverCalculated(*firstFormula);
        return cells;
    }

private:
    /// By their ids, and by the last word of their types. With no `part`, those of the whole file.
    QHash<QString, QString> partsRelatedTo(const QString &part) const
    {
        const QString folder = part.left(part.lastIndexOf('/') + 1);
        const QString list = folder + "_rels/" + part.sliced(folder.size()) + ".rels";
        QHash<QString, QString> parts;
        if (part.isEmpty() && !m_archive.has(list))
            return parts;
        m_archive.forEachElement(list, [&](QXmlStreamReader &xml) {
            const QString target = attributeOf(xml, u"Target");
            QString related =
                QDir::cleanPath(target.startsWith('/') ? target : '/' + folder + target).sliced(1);
            if (!m_archive.has(related))
                related = QUrl::fromPercentEncoding(related.toUtf8());
            parts.insert(attributeOf(xml, u"Id"), related);
            parts.insert(attributeOf(xml, u"Type").section('/', -1), related);
        });
        return parts;
    }

    void readStyles(const QString &part)
    {
        QHash<int, NumberFormat> custom;
        m_archive.forEachElement(part, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"numFmt")
                custom.insert(attributeOf(xml, u"numFmtId").toInt(),
                              NumberFormat::ofCode(attributeOf(xml, u"formatCode")));
            if (xml.name() != u"cellXfs")
                return;
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                const int id = attributeOf(xml, u"numFmtId").toInt();
                m_formats << custom.value(id, NumberFormat::ofBuiltIn(id));
            }
        });
    }

    void add(const StoredCell &cell, CellPlace place, SheetCells &cells) const
    {
        if (cell.formula && cell.value.isEmpty() && cell.type != "str")
            throw neverCalculated(place);
        if (cell.formula && sumsCellsAbove(*cell.formula, place))
            cells.noteSum(place.row);
        if (cell.value.isEmpty())
            return;
        if (cell.type.isEmpty() || cell.type == "n") {
            // Without its format, a date would pass for a number.
            if (cell.style != 0 && cell.style >= m_formats.size())
                throw damagedWorkbook(Tr::tr("The format of %1 is missing.").arg(place.name()));
            cells.addNumber(place, cell.value, m_formats.value(cell.style));
        } else if (cell.type == "s") {
            bool isIndex = false;
            const uint index = cell.value.toUInt(&isIndex);
            if (!isIndex || index >= m_strings.size())
                throw damagedWorkbook(Tr::tr("The text of %1 is missing.").arg(place.name()));
            cells.addText(place, m_strings.at(index));
        } else if (cell.type == "b") {
            cells.addBoolean(place, isXmlTrue(cell.value.trimmed()));
        } else if (cell.type == "e" || cell.type == "d") {
            cells.addSpelled(place, cell.value);
        } else {
            cells.addText(place, cell.value);
        }
    }

    XmlArchive m_archive;
    QStringList m_sheetParts;
    QStringList m_strings;
    QList<NumberFormat> m_formats;
    bool m_countsFrom1904 = false;
    bool m_awaitsCalculation = false;
};

} // namespace

std::unique_ptr<Workbook> openXlsx(XmlArchive archive)
{
    return std::make_unique<XlsxWorkbook>(std::move(archive));
}

} // namespace rowcall
