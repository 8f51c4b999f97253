#include "model/table/import/xlsx_reader.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/table/import/xml_archive.h"
#include "model/table/spreadsheet_text.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

// orcus 0.17 is not used here: it silently drops inline strings, and sheets whose path is absolute.

namespace rowcall {
namespace {

constexpr qint64 maxCells = 100'000'000;
constexpr int maxSheetColumns = 16'384;
constexpr qint64 millisPerDay = 86'400'000;
constexpr qint64 daysFrom1904 = 24'107;
constexpr double phantomLeapDay = 60;
constexpr double largestSerial = 3e6;
constexpr double daysPerLeapYear = 366;

/// What a cell's number format says about its number.
struct NumberLook
{
    bool hasDate = false;
    bool hasTime = false;
    qsizetype paddedDigits = 0; ///< As in 00000, which is how postcodes keep their zeros.
    bool isElapsed = false;     ///< As in [h]:mm, whose hours go past 24.
};

NumberLook lookOfCode(const QString &format)
{
    static const QRegularExpression decoration(R"("[^"]*"|\\.|\[(?![hms]+\])[^]]*\]|[_*].|general)");
    const QString code = format.toLower().remove(decoration);
    if (code.contains('['))
        return {.hasTime = true, .isElapsed = true};
    const bool hasTime = code.contains('h') || code.contains('s');
    return {code.contains('y') || code.contains('d') || (code.contains('m') && !hasTime), hasTime,
            code.count('0') == code.size() ? code.size() : 0};
}

/// The formats that a file may use by number alone.
NumberLook lookOfBuiltIn(int id)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    return {within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58),
            within(18, 22) || within(32, 33) || within(45, 47), 0, id == 46};
}

/// A time of day, or a duration such as 30:00:00.
QByteArray clockText(double days)
{
    constexpr qint64 millisPerHour = 3'600'000;
    const qint64 millis = std::llround(qAbs(days) * millisPerDay);
    const QByteArray withinHour =
        toUtf8Text(Value::fromCount(Type(Kind::Time), Int128(millis % millisPerHour) * 1000));
    return QByteArray(days < 0 ? "-" : "") + QByteArray::number(millis / millisPerHour).rightJustified(2, '0')
           + withinHour.sliced(2);
}

QString attribute(const QXmlStreamReader &xml, QStringView name)
{
    for (const QXmlStreamAttribute &candidate : xml.attributes()) {
        if (candidate.name() == name)
            return candidate.value().toString();
    }
    return {};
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
QString readRichText(QXmlStreamReader &xml)
{
    QString text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"t")
            text += unescaped(xml.readElementText());
        else if (xml.name() == u"r")
            text += readRichText(xml);
        else
            xml.skipCurrentElement();
    }
    return text;
}

/// From 1, for a reference such as AB12; 0 if there is none.
int columnNumberOf(const QString &reference)
{
    int number = 0;
    for (qsizetype i = 0; i < std::min<qsizetype>(reference.size(), 4) && reference[i].isLetter(); ++i)
        number = number * 26 + (reference[i].toUpper().unicode() - 'A' + 1);
    return number;
}

class Workbook
{
public:
    explicit Workbook(const QString &path)
        : m_archive(path)
    {
        QHash<QString, QString> parts;
        m_archive.forEachElement("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader &xml) {
            const QString part = QDir::cleanPath(QDir("/xl").filePath(attribute(xml, u"Target"))).sliced(1);
            parts.insert(attribute(xml, u"Id"), part);
            parts.insert(attribute(xml, u"Type").section('/', -1), part);
        });
        m_archive.forEachElement("xl/workbook.xml", [&](QXmlStreamReader &xml) {
            if (xml.name() == u"sheet")
                sheets.append({attribute(xml, u"name"), parts.value(attribute(xml, u"id")),
                               attribute(xml, u"state").contains("idden")});
            if (xml.name() == u"workbookPr" && QStringList{"1", "true"}.contains(attribute(xml, u"date1904")))
                m_daysTo1970 = daysFrom1904;
        });
        if (sheets.isEmpty())
            throw Error(Tr::tr("It cannot be read as an .xlsx workbook: it has no sheets."));
        m_archive.forEachElement(parts.value("sharedStrings"), [this](QXmlStreamReader &xml) {
            if (xml.name() == u"si")
                m_strings << readRichText(xml);
        });
        readStyles(parts.value("styles"));
    }

    struct Sheet
    {
        QString name;
        QString part;
        bool isHidden = false;
    };

    QByteArray textOf(const Sheet &sheet) const
    {
        QByteArrayList lines;
        QList<int> widths;
        int firstColumn = maxSheetColumns;
        int column = 0;
        m_archive.forEachElement(sheet.part, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"row") {
                lines.resize(std::max<qsizetype>(std::min(attribute(xml, u"r").toInt(), excel::maxRows),
                                                 lines.size() + 1));
                widths.resize(lines.size(), 1);
                column = 0;
            } else if (xml.name() == u"c" && !lines.isEmpty()) {
                column =
                    std::max(std::min(columnNumberOf(attribute(xml, u"r")), maxSheetColumns), column + 1);
                if (const QByteArray cell = readCell(xml); !cell.isEmpty()) {
                    lines.last().append(column - std::exchange(widths.last(), column), '\t').append(cell);
                    firstColumn = std::min(firstColumn, column);
                }
            }
        });
        if (std::ranges::all_of(lines, &QByteArray::isEmpty))
            return {};
        const int width = std::ranges::max(widths);
        if (const qint64 cells = lines.size() * width; cells > maxCells)
            throw Error(
                Tr::tr("The sheet spans %1 cells; the limit is %2.").arg(grouped(cells), grouped(maxCells)));
        QByteArray text;
        for (qsizetype row = 0; row < lines.size(); ++row)
            text += lines[row].append(width - widths[row], '\t').sliced(firstColumn - 1) + '\n';
        return text;
    }

    QList<Sheet> sheets;

private:
    void readStyles(const QString &part)
    {
        QHash<int, NumberLook> custom;
        m_archive.forEachElement(part, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"numFmt")
                custom.insert(attribute(xml, u"numFmtId").toInt(), lookOfCode(attribute(xml, u"formatCode")));
            if (xml.name() != u"cellXfs")
                return;
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                const int id = attribute(xml, u"numFmtId").toInt();
                m_looks << custom.value(id, lookOfBuiltIn(id));
            }
        });
    }

    QByteArray readCell(QXmlStreamReader &xml) const
    {
        const QString place = attribute(xml, u"r");
        const QString type = attribute(xml, u"t");
        const NumberLook look = m_looks.value(attribute(xml, u"s").toInt());
        QString value;
        bool hasFormula = false;
        while (xml.readNextStartElement()) {
            hasFormula |= xml.name() == u"f";
            if (xml.name() == u"v" || xml.name() == u"is")
                value = xml.name() == u"v" ? unescaped(xml.readElementText()) : readRichText(xml);
            else
                xml.skipCurrentElement();
        }
        if (value.isEmpty() && hasFormula && type != "str")
            throw Error(Tr::tr("The formula in %1 has no result yet. Open the workbook in a spreadsheet "
                               "program and save it.")
                            .arg(place));
        if (value.isEmpty())
            return {};
        if (type == "e")
            throw Error(Tr::tr("The cell %1 has the error %2 instead of a value. Correct or clear it.")
                            .arg(place, value));
        if (type == "b")
            return value == "0" ? "false" : "true";
        if (type.isEmpty() || type == "n")
            return numberText(value, look, place);
        if (type == "d")
            return value.simplified().toUtf8();
        QByteArray text = (type == "s" ? m_strings.value(value.toInt()) : value).toUtf8();
        if (text.isEmpty())
            return {};
        return '"' + text.replace('"', "\"\"") + '"';
    }

    QByteArray numberText(const QString &spelled, const NumberLook &look, const QString &place) const
    {
        const double number = spelled.toDouble();
        if ((look.hasDate || look.hasTime) && qAbs(number) < largestSerial) {
            // A clock format on a large number hides a date.
            if (!look.hasDate && (look.isElapsed || number < daysPerLeapYear))
                return clockText(number);
            // Excel counts a 0 January and a 29 February 1900, so the days between them are off by one.
            const bool isEarly1900 =
                m_daysTo1970 == excel::serialOf1970 && number >= 0 && number < phantomLeapDay + 1;
            if (isEarly1900 && look.hasTime && number > 0 && number < 1)
                return clockText(number);
            if (isEarly1900 && (number < 1 || number >= phantomLeapDay))
                throw Error(
                    Tr::tr("The cell %1 has a date that does not exist. Correct or clear it.").arg(place));
            const qint64 days = m_daysTo1970 - (isEarly1900 ? 1 : 0);
            const qint64 millis = std::llround(number * millisPerDay) - days * millisPerDay;
            const bool isDay = millis % millisPerDay == 0 && !look.hasTime;
            return toUtf8Text(isDay ? Value::fromCount(Type(Kind::Date), millis / millisPerDay)
                                    : Value::fromCount(Type(Kind::Timestamp), Int128(millis) * 1000));
        }
        if (std::ranges::all_of(spelled, [](QChar letter) { return letter.isDigit(); }))
            return spelled.toLatin1().rightJustified(look.paddedDigits, '0');
        if (number == std::floor(number) && qAbs(number) < 1e18)
            return QByteArray::number(qint64(number));
        // Excel shows 15 digits. Those beyond are the noise of its arithmetic, as in 0.30000000000000004.
        return QByteArray::number(number, 'g', excel::exactDigits);
    }

    XmlArchive m_archive;
    QStringList m_strings;
    QList<NumberLook> m_looks;
    qint64 m_daysTo1970 = excel::serialOf1970;
};

} // namespace

SheetText readXlsx(const QString &path, const QString &wanted)
{
    const Workbook book(path);
    SheetText result;
    for (const Workbook::Sheet &sheet : book.sheets) {
        result.sheets << sheet.name;
        if (wanted.isEmpty() ? result.text.isEmpty() && result.problem.isEmpty() && !sheet.isHidden
                             : wanted == sheet.name) {
            result.sheet = sheet.name;
            try {
                result.text = book.textOf(sheet);
            } catch (const Error &error) {
                result.problem = error.message();
            }
        }
    }
    if (result.sheet.isEmpty())
        throw Error(
            Tr::tr("There is no sheet %1. The sheets are: %2.").arg(wanted, result.sheets.join(", ")));
    return result;
}

} // namespace rowcall
