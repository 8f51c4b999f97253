#pragma once

#include "model/data/value.h"

#include <QDate>

#include <optional>

namespace rowcall {

// The one reader of numbers and dates as people write them, in files and in the grid. Machine text is read by
// model/data/number.h and iso_moment.h.

/// What a number's spelling says about it.
struct NumberSpelling
{
    int wholeDigits = 0;
    int scale = 0;
    int places = 0; ///< The scale without final zeros.
    bool hasExponent = false;
    bool isGrouped = false;
    bool isSimple = true; ///< With nothing but digits, points, commas, an exponent and a - in front.
    bool isNegative = false;
    bool looksLikeCode = false; ///< Such as 00420 or 12E45, which a new table keeps as text.
    bool mayBeCode = false;     ///< Such as +4930 or (12), unless other cells are plainly amounts.
};

/// Reads a number with this decimal mark, and thousands in groups of three. These are parted by `groupMark`,
/// where a space stands for any kind of space, or else by any of the usual marks. Allocates nothing.
std::optional<NumberSpelling> scanNumber(QByteArrayView text, char decimalMark,
                                         QByteArrayView groupMark = {});
/// The number that scanNumber() has accepted, as SQL would write it.
QByteArray plainNumberText(QByteArrayView text, char decimalMark);

/// Takes a currency's sign off either end of `text`, and gives it. `buffer` holds the rest if that is in two
/// pieces, as in -$5.
QByteArrayView takeCurrency(QByteArrayView &text, QByteArray &buffer);

enum class DateOrder { Unknown, DayFirst, MonthFirst };

/// A date as it is spelled, which need not exist. It points into the text.
struct DateSpelling
{
    enum Form { YearFirst, YearLast, NamedMonth };

    Form form = YearFirst;
    int year = 0;
    int month = 0; ///< Or the second number, where the order is open.
    int day = 0;   ///< Or the first.
    char mark = 0;
    bool hasShortYear = false;
    QByteArrayView time;

    /// Nobody writes the month first between dots.
    bool isOrderOpen() const { return form == YearLast && mark != '.'; }
    /// The day, which may be invalid. `order` decides only where the text does not. A short year is one of
    /// the hundred from `century`.
    QDate date(DateOrder order, std::optional<int> century = {}) const;
    /// The same with its time, if there is such.
    std::optional<Value> moment(DateOrder order, std::optional<int> century = {}) const;
};

/// Allocates only for a date with a month's or a day's name.
std::optional<DateSpelling> scanDate(QByteArrayView text);

bool isBooleanWord(QByteArrayView text);
/// Whether `text` is what people put for a missing number or date, such as NA or a dash.
bool isNullWord(QByteArrayView text);
/// Whether `text` could be a number, a date or a truth value.
bool spellsValue(QByteArrayView text);

} // namespace rowcall
