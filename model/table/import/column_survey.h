#pragma once

#include "model/table/delimited_text.h"
#include "model/table/import/dotted_codes.h"
#include "model/table/import/import_notice.h"
#include "model/table/import/workbook/sheet_text.h"
#include "model/table/spellings.h"

#include <array>

namespace rowcall {

/// How numbers and dates are written in a column.
struct Conventions
{
    char decimalMark = 0;
    DateOrder dateOrder = DateOrder::Unknown;
    std::optional<int> century;
    QByteArray currency;
};

/// Looks at every cell of one column, to learn which readings of it hold throughout.
class ColumnSurvey
{
public:
    /// What all cells come to as numbers.
    struct Numbers
    {
        bool hold = true;
        int wholeDigits = 0;
        int scale = 0;
        int places = 0;
        bool haveExponent = false;
        bool areGrouped = false;
        bool areSimple = true;
        bool lookLikeCodes = false;
        bool mayBeCodes = false;
        bool areAmounts = false; ///< Whether one has a fraction or a minus in front, as no code has.
    };

    /// In a workbook the quoted cells are text, and the others are spelled as Rowcall spells values.
    explicit ColumnSurvey(const SheetText &sheet)
        : m_sheet(&sheet)
    {
    }

    void see(const RawCell &cell, qint64 line);

    bool hasCells() const { return m_valueCount + m_wordCount > 0 || !m_nullWords.isEmpty(); }
    /// The conventions that its cells allow no doubt about.
    Conventions evidence() const;
    /// Whether its points may be no part of a number, and so say nothing about other columns.
    bool mayBeDottedCodes() const { return m_codes.areAddresses() || !m_codes.likelyVersion().isEmpty(); }
    const Numbers &numbersUnder(char decimalMark) const { return m_numbers[decimalMark == ',' ? 1 : 0]; }
    /// The type for a new table.
    Type bestType(const Conventions &conventions) const;

    // For these two there is no `type` where nobody has chosen one.
    /// Why the column cannot be read under `conventions` without a guess.
    std::optional<ImportProblem> doubt(const QString &name, const std::optional<Type> &type,
                                       const Conventions &conventions) const;
    QList<ImportNotice> notices(const QString &name, const std::optional<Type> &type,
                                const Conventions &conventions) const;

    /// SQL that gives readCell()'s value from the text in `column`. It is `column` itself if DuckDB reads the
    /// cells as `type` unaided, and nothing if it takes Rowcall to read them.
    QString directReading(const QString &column, const Type &type, const Conventions &conventions) const;

private:
    struct Example
    {
        QString text;
        qint64 line = 0;

        void keepFirst(QByteArrayView cell, qint64 at);
    };

    bool isTyped() const;
    /// The type that the cells spell, even if a workbook stores them as text.
    Type spelledType(const Conventions &conventions) const;
    void seeNumber(QByteArrayView text, qint64 line, bool isStoredNumber);
    void seeMoment(QByteArrayView text, qint64 line);
    QString directNumber(const QString &text, const Type &type, char decimalMark) const;
    QString directMoment(const QString &text, const Type &type, DateOrder order) const;

    const SheetText *m_sheet;
    bool m_hasStoredValues = false;
    bool m_hasPaddedText = false;
    qint64 m_valueCount = 0;
    qint64 m_wordCount = 0; ///< Both stop growing once the column is plainly text.
    QByteArrayList m_nullWords;
    bool m_areBooleans = true;
    bool m_areTimes = true;
    std::array<Numbers, 2> m_numbers; ///< With a point, and with a comma.
    bool m_haveOddSigns = true;       ///< Whether all are like (12) or 12-.
    QByteArray m_currency;
    std::array<bool, 2> m_areDates{true, true}; ///< Day first, and month first.
    bool m_areIsoDates = true;
    bool m_areYearLastDays = true;
    bool m_areLikeVersions = true;
    char m_dateMark = 0;
    Kind m_momentKind = Kind::Date;
    DottedCodes m_codes;
    Example m_firstMisfit;
    Example m_shortYear;
    Example m_twoWayNumber;
    Example m_twoWayDate;
};

/// On a server, Mixed is a number of any scale.
inline bool holdsNumbers(const Type &type)
{
    return type.isNumber() || type.kind() == Kind::Mixed;
}

/// Whether a word such as NA means NULL there.
inline bool hasNullWords(const Type &type)
{
    return holdsNumbers(type) || type.isDateOrTimestamp() || type.kind() == Kind::Time
           || type.kind() == Kind::Boolean;
}

/// Every whole number of this many digits fits the number `type`.
int wholeDigitsOf(const Type &type);

/// A type for a new table that holds `type`'s values and leaves room for later ones.
Type roomyType(const Type &type);

} // namespace rowcall
