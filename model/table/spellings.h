#pragma once

#include "model/data/value.h"

#include <optional>

namespace rowcall {

// The one reader of numbers and dates as people write them, in files and in the grid. Machine text is read by
// model/data/number.h and iso_moment.h.

/// What a number's spelling says about it.
struct NumberSpelling
{
    int wholeDigits = 0;
    int scale = 0;
    bool hasExponent = false;
    bool isPlain = true;        ///< As SQL would write it.
    bool looksLikeCode = false; ///< Such as 00420, +4930 or 12E45, which a new table keeps as text.
};

/// Reads a number with this decimal mark, and thousands in groups of three. These are parted by `groupMark`,
/// where a space stands for any kind of space, or else by any of the usual marks. Allocates nothing.
std::optional<NumberSpelling> scanNumber(QByteArrayView text, char decimalMark,
                                         QByteArrayView groupMark = {});
/// The number that scanNumber() has accepted, as SQL would write it.
QByteArray plainNumberText(QByteArrayView text, char decimalMark);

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
    /// The date or timestamp, if there is such. `order` decides only where the text does not.
    std::optional<Value> moment(DateOrder order) const;
};

/// Allocates only for a date with a month's or a day's name.
std::optional<DateSpelling> scanDate(QByteArrayView text);
std::optional<Value> readMoment(QByteArrayView text, DateOrder order);
/// Whether `text` is a date but for the century, such as 03/04/27.
bool isDateWithShortYear(QByteArrayView text);

bool isBooleanWord(QByteArrayView text);

} // namespace rowcall
