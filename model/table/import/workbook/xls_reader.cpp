#include "model/table/import/workbook/xls_reader.h"

#include "model/table/import/workbook/compound_file.h"

#include <bit>

namespace rowcall {

// FreeXL 1.0.6 is not used here: it gives each cell that has a formula as empty.

namespace {

enum class XlsRecord : quint16 {
    Formula = 0x06,
    End = 0x0A,
    DateSystem = 0x22,
    Password = 0x2F,
    Continuation = 0x3C,
    Sheet = 0x85,
    PackedNumbers = 0xBD,
    CellFormat = 0xE0,
    MergedCells = 0xE5,
    SharedTexts = 0xFC,
    SharedText = 0xFD,
    Number = 0x203,
    Text = 0x204,
    BooleanOrError = 0x205,
    FormulaText = 0x207,
    Row = 0x208,
    PackedNumber = 0x27E,
    NumberFormat = 0x41E,
    Begin = 0x809,
};

/// Reads the records of a stream, and their fields, from front to back.
class XlsRecords
{
public:
    XlsRecords(QByteArrayView stream, qsizetype start)
        : m_stream(stream)
        , m_next(start)
    {
    }

    XlsRecord next()
    {
        const auto type = XlsRecord(littleEndianAt<quint16>(m_stream, m_next));
        m_rest = bytesAt(m_stream, m_next + 4, littleEndianAt<quint16>(m_stream, m_next + 2));
        m_next += 4 + m_rest.size();
        return type;
    }

    QByteArrayView rest() const { return m_rest; }

    template <typename Number>
    Number take()
    {
        continueIfAtEnd();
        const auto number = littleEndianAt<Number>(m_rest, 0);
        m_rest = m_rest.sliced(sizeof number);
        return number;
    }

    void skip(qsizetype size)
    {
        while (size > 0) {
            continueIfAtEnd();
            const qsizetype part = std::min(size, m_rest.size());
            m_rest = m_rest.sliced(part);
            size -= part;
        }
    }

    /// A text goes on in the next record with flags of its own, as its letters there may be narrower.
    QString takeText(qsizetype length)
    {
        enum Flag { Wide = 1, Phonetic = 4, Formatted = 8 };
        auto flags = take<quint8>();
        qsizetype extra = (flags & Formatted) != 0 ? 4 * qsizetype(take<quint16>()) : 0;
        extra += (flags & Phonetic) != 0 ? take<quint32>() : 0;
        QString text;
        while (text.size() < length) {
            if (m_rest.isEmpty())
                flags = take<quint8>();
            const qsizetype width = (flags & Wide) != 0 ? 2 : 1;
            const QByteArrayView part = m_rest.first(std::min((length - text.size()) * width, m_rest.size()));
            text += width == 2 ? textOfUtf16(part) : QString::fromLatin1(part);
            m_rest = m_rest.sliced(part.size());
        }
        skip(extra);
        return text;
    }

    QString takeText() { return takeText(take<quint16>()); }

    CellPlace takePlace()
    {
        const int row = take<quint16>() + 1;
        return {row, take<quint16>() + 1};
    }

private:
    void continueIfAtEnd()
    {
        if (m_rest.isEmpty() && next() != XlsRecord::Continuation)
            throw damagedWorkbook(Tr::tr("Some of it is missing."));
    }

    QByteArrayView m_stream;
    qsizetype m_next;
    QByteArrayView m_rest;
};

/// The low bits say whether the others are a whole number or the top of a double, and whether in hundredths.
double unpackedNumber(quint32 packed)
{
    const double number =
        (packed & 2) != 0 ? double(qint32(packed) >> 2) : std::bit_cast<double>(quint64(packed & ~3U) << 32);
    return (packed & 1) != 0 ? number / 100 : number;
}

QString xlsErrorName(quint8 code)
{
    static const QHash<int, QString> names{{0x00, "#NULL!"}, {0x07, "#DIV/0!"}, {0x0F, "#VALUE!"},
                                           {0x17, "#REF!"},  {0x1D, "#NAME?"},  {0x24, "#NUM!"}};
    return names.value(code, "#N/A");
}

class XlsWorkbook final : public Workbook
{
public:
    explicit XlsWorkbook(QByteArray stream)
        : m_stream(std::move(stream))
    {
        QHash<int, NumberFormat> custom;
        XlsRecords records(m_stream, 0);
        for (XlsRecord type = records.next(); type != XlsRecord::End; type = records.next()) {
            if (type == XlsRecord::Password)
                throw hasPassword();
            if (type == XlsRecord::DateSystem) {
                m_countsFrom1904 = records.take<quint16>() == 1;
            } else if (type == XlsRecord::NumberFormat) {
                const int id = records.take<quint16>();
                custom.insert(id, NumberFormat::ofCode(records.takeText()));
            } else if (type == XlsRecord::CellFormat) {
                const int id = littleEndianAt<quint16>(records.rest(), 2);
                m_formats << custom.value(id, NumberFormat::ofBuiltIn(id));
            } else if (type == XlsRecord::Sheet) {
                m_sheetStarts << records.take<quint32>();
                // Charts and macros count as hidden, by the second of these bytes.
                const bool isHidden = records.take<quint16>() != 0;
                sheets.append({records.takeText(records.take<quint8>()), isHidden});
            } else if (type == XlsRecord::SharedTexts) {
                records.skip(4);
                for (auto count = records.take<quint32>(); count > 0; --count)
                    m_texts << records.takeText();
            }
        }
    }

    static Error hasPassword()
    {
        return Error(Tr::tr("The workbook has a password. Save a copy without one."));
    }

    SheetCells cellsOf(qsizetype sheet) const override
    {
        SheetCells cells(m_countsFrom1904);
        XlsRecords records(m_stream, m_sheetStarts.at(sheet));
        Formulas formulas;
        // A chart in the sheet has a beginning and an end of its own.
        int depth = 0;
        do {
            const XlsRecord type = records.next();
            depth += type == XlsRecord::Begin ? 1 : type == XlsRecord::End ? -1 : 0;
            if (depth == 1 && type == XlsRecord::Formula)
                readFormula(records, cells, formulas);
            else if (depth == 1 && type == XlsRecord::FormulaText)
                cells.addText(formulas.last, records.takeText());
            else if (depth == 1)
                readRecord(type, records, cells);
        } while (depth > 0);
        if (formulas.first.row > 0 && !formulas.haveResults)
            throw neverCalculated(formulas.first);
        return cells;
    }

private:
    struct Formulas
    {
        CellPlace first;
        CellPlace last;
        bool haveResults = false;
    };

    NumberFormat takeFormat(XlsRecords &records) const { return m_formats.value(records.take<quint16>()); }

    void readFormula(XlsRecords &records, SheetCells &cells, Formulas &formulas) const
    {
        enum Result { Text, Boolean, Failure, EmptyText };
        constexpr qsizetype expressionAt = 16;
        const CellPlace place = formulas.last = records.takePlace();
        formulas.first = formulas.first.row > 0 ? formulas.first : place;
        const NumberFormat format = takeFormat(records);
        const QByteArrayView result = records.rest();
        const bool isNumber = littleEndianAt<quint16>(result, 6) != 0xFFFF;
        if (isNumber)
            cells.addNumber(place, littleEndianAt<double>(result, 0), format);
        else if (result[0] == Boolean)
            cells.addBoolean(place, result[2] != 0);
        else if (result[0] == Failure)
            cells.addSpelled(place, xlsErrorName(quint8(result[2])));
        // A program that cannot calculate stores empty text for each formula. One that really gives that has
        // "" in its expression, or shares the expression of another cell.
        const QByteArrayView expression = result.sliced(std::min(expressionAt, result.size()));
        formulas.haveResults |= isNumber || result[0] != EmptyText || expression.startsWith('\x01')
                                || expression.contains(QByteArrayView("\x17\0", 2));
    }

    void readRecord(XlsRecord type, XlsRecords &records, SheetCells &cells) const
    {
        switch (type) {
        case XlsRecord::Number:
        case XlsRecord::PackedNumber:
        case XlsRecord::PackedNumbers:
            // Several packed numbers are followed by two bytes for their last column.
            for (CellPlace place = records.takePlace(); records.rest().size() >= 6; ++place.column) {
                const NumberFormat format = takeFormat(records);
                cells.addNumber(place,
                                type == XlsRecord::Number ? records.take<double>()
                                                          : unpackedNumber(records.take<quint32>()),
                                format);
            }
            break;
        case XlsRecord::Text:
        case XlsRecord::SharedText: {
            const CellPlace place = records.takePlace();
            records.skip(2);
            cells.addText(place, type == XlsRecord::Text ? records.takeText()
                                                         : sharedText(records.take<quint32>(), place));
            break;
        }
        case XlsRecord::BooleanOrError: {
            const CellPlace place = records.takePlace();
            records.skip(2);
            if (const auto value = records.take<quint8>(); records.take<quint8>() == 0)
                cells.addBoolean(place, value != 0);
            else
                cells.addSpelled(place, xlsErrorName(value));
            break;
        }
        case XlsRecord::Row: {
            constexpr quint8 hasNoHeight = 0x20;
            if ((littleEndianAt<quint8>(records.rest(), 12) & hasNoHeight) != 0)
                cells.hideRow(records.take<quint16>() + 1);
            break;
        }
        case XlsRecord::MergedCells:
            for (auto count = records.take<quint16>(); count > 0; --count, records.skip(2)) {
                const int firstRow = records.take<quint16>() + 1;
                const CellPlace bottom = records.takePlace();
                cells.merge({firstRow, bottom.column}, bottom.row);
            }
            break;
        default:
            break;
        }
    }

    QString sharedText(quint32 index, CellPlace place) const
    {
        if (index >= m_texts.size())
            throw damagedWorkbook(Tr::tr("The text of %1 is missing.").arg(place.name()));
        return m_texts.at(index);
    }

    QByteArray m_stream;
    QList<qsizetype> m_sheetStarts;
    QStringList m_texts;
    QList<NumberFormat> m_formats;
    bool m_countsFrom1904 = false;
};

} // namespace

std::unique_ptr<Workbook> openXls(const QString &path)
{
    const CompoundFile file(path);
    if (std::optional<QByteArray> stream = file.stream("Workbook"))
        return std::make_unique<XlsWorkbook>(std::move(*stream));
    if (file.stream("EncryptedPackage"))
        throw XlsWorkbook::hasPassword();
    throw Error(Tr::tr("It is no workbook of Excel 97 or later. Save it as .xlsx."));
}

} // namespace rowcall
