#pragma once

#include "model/table/delimited_text.h"
#include "model/table/import/dotted_codes.h"
#include "model/table/import/import_source.h"

#include <array>

namespace rowcall {

/// How numbers and dates are written in a column.
struct Conventions
{
    char decimalMark = 0;
    DateOrder dateOrder = DateOrder::Unknown;
};

/// Looks at every cell of one column, to learn which readings of it hold throughout.
class ColumnSurvey
{
public:
    /// In a workbook the quoted cells are text, and the others are spelled as Rowcall spells values.
    explicit ColumnSurvey(bool isWorkbook = false)
        : m_isWorkbook(isWorkbook)
    {
    }

    void see(const RawCell &cell, qint64 line);

    bool hasValues() const { return m_hasValues; }
    /// The conventions that its cells allow no doubt about.
    Conventions evidence() const;
    /// Whether its points may be no part of a number, and so say nothing about other columns.
    bool mayBeDottedCodes() const { return m_codes.areAddresses() || !m_codes.likelyVersion().isEmpty(); }
    /// The type for a new table.
    Type bestType(const Conventions &conventions) const;
    /// Why the column cannot be read as `type` under `conventions` without a guess; nothing if it can. There
    /// is no `type` where nobody has chosen one.
    std::optional<Error> doubt(const std::optional<Type> &type, const Conventions &conventions) const;
    /// Whether DuckDB's own reading of each cell as `type` is Rowcall's.
    bool isPlainAs(const Type &type, const Conventions &conventions) const;

private:
    struct Numbers
    {
        bool hold = true;
        int wholeDigits = 0;
        int scale = 0;
        bool hasExponent = false;
        bool arePlain = true;
        bool lookLikeCodes = false;
    };

    struct Example
    {
        QString text;
        qint64 line = 0;
    };

    const Numbers &numbersUnder(char decimalMark) const { return m_numbers[decimalMark == ',' ? 1 : 0]; }
    void seeNumber(QByteArrayView text, qint64 line, bool isTyped);
    void seeMoment(QByteArrayView text, qint64 line);

    bool m_isWorkbook;
    bool m_hasTypedCells = false;
    bool m_hasValues = false;
    bool m_hasEmptyText = false;
    bool m_areBooleans = true;
    bool m_areTimes = true;
    std::array<Numbers, 2> m_numbers;           ///< With a point, and with a comma.
    std::array<bool, 2> m_areDates{true, true}; ///< Day first, and month first.
    bool m_areIsoDates = true;
    bool m_haveShortYears = true;
    Kind m_momentKind = Kind::Date;
    DottedCodes m_codes;
    Example m_first;
    Example m_twoWayNumber;
    Example m_twoWayDate;
};

/// The value of a cell in a column of `type`. Throws rather than guess or round.
Value readCell(const RawCell &cell, const Type &type, const Conventions &conventions);

/// As parseValue(), but also throws for a whole number that a floating-point `type` would round.
Value parseUnrounded(const QString &text, const Type &type);

/// A type for a new table that holds `type`'s values and leaves room for later ones.
Type roomyType(const Type &type);

} // namespace rowcall
