#pragma once

#include "model/table/import/import_source.h"

namespace rowcall {

/// What a number's spelling says about it.
struct NumberSpelling
{
    int wholeDigits = 0;
    int scale = 0;
    bool hasExponent = false;
    bool isPlain = true;        ///< As SQL would write it.
    bool looksLikeCode = false; ///< Such as 00420, +4930 or 12E45, which a new table keeps as text.
};

/// Reads a number with this decimal mark, and thousands in groups of three. Allocates nothing.
std::optional<NumberSpelling> scanNumber(QByteArrayView text, char decimalMark);
/// The number that scanNumber() has accepted, as SQL would write it.
QByteArray plainNumberText(QByteArrayView text, char decimalMark);

/// Whether `text` is exactly YYYY-MM-DD, or that with HH:MM:SS, and valid. Allocates nothing.
std::optional<Kind> scanIsoMoment(QByteArrayView text);
/// A date with or without time, as people spell it. `order` decides only where the text does not.
std::optional<Value> readMoment(QByteArrayView text, DateOrder order);
/// Whether `text` is a date but for the century, such as 03/04/27.
bool isDateWithShortYear(QByteArrayView text);

bool isBooleanWord(QByteArrayView text);

} // namespace rowcall
