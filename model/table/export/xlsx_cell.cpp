#include "model/table/export/xlsx_cell.h"

#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/table/spreadsheet_text.h"

#include <cmath>

namespace rowcall {
namespace {

// Excel takes 1900 for a leap year, so its dates are right only from March on.
constexpr double firstTrueSerial = 61;
constexpr double lastSerial = 2'958'466;
constexpr qsizetype maxCellLength = 32'767;

std::optional<double> serialOf(const Value &value)
{
    const bool isWholeSecond = value.kind() == Kind::Timestamp && value.count() % microsPerSecond == 0;
    if (value.kind() != Kind::Date && !isWholeSecond)
        return std::nullopt;
    const double serial =
        excel::serialOf1970 + double(value.count()) / (isWholeSecond ? double(microsPerDay) : 1);
    return serial >= firstTrueSerial && serial < lastSerial ? std::optional(serial) : std::nullopt;
}

bool isExactInSheet(const Value &value)
{
    if (value.kind() == Kind::Real)
        return value.real() == 0 || std::isnormal(value.real());
    return value.type().isExactNumber() && hasAtMostDigits(value, excel::exactDigits);
}

/// The format spells as _x0001_ what XML cannot hold, so text that looks like that has to be escaped as well.
bool needsSheetEscape(QStringView rest)
{
    const char16_t first = rest.front().unicode();
    if (first != '_')
        return (first < ' ' && first != '\t' && first != '\n' && first != '\r') || first >= 0xfffe;
    const auto isHex = [](QChar digit) {
        return digit.unicode() < 128 && std::isxdigit(digit.unicode()) != 0;
    };
    // What follows the digits may itself become an escape, and so supply the closing _.
    return rest.size() > 6 && rest[1] == 'x' && std::ranges::all_of(rest.sliced(2, 4), isHex);
}

QByteArray escapedForSheet(const QString &text)
{
    if (text.size() > maxCellLength)
        throw Error(Tr::tr("A cell holds %1 characters, and this text has %2. CSV and Parquet have no limit.")
                        .arg(grouped(maxCellLength), grouped(text.size())));
    QString escaped;
    escaped.reserve(text.size());
    for (QStringView rest = text; !rest.isEmpty(); rest = rest.sliced(1)) {
        const char16_t letter = rest.front().unicode();
        if (needsSheetEscape(rest))
            escaped += QString::asprintf("_x%04X_", letter);
        else if (letter == '&' || letter == '<' || letter == '>' || letter == '\r')
            escaped += QString::asprintf("&#%d;", letter);
        else
            escaped += letter;
    }
    return escaped.toUtf8();
}

} // namespace

XlsxCell XlsxCell::of(const Value &value)
{
    if (value.kind() == Kind::Boolean)
        return {Boolean, value.count() != 0 ? "1" : "0"};
    if (const std::optional<double> serial = serialOf(value))
        return {Number, realText(*serial, 64),
                value.kind() == Kind::Date ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss"};
    if (!isExactInSheet(value))
        return {Text, escapedForSheet(toText(value)), "@"};
    XlsxCell cell{Number, toUtf8Text(value)};
    // So that 217.50 is shown with its last zero.
    if (const int scale = value.type().scale(); scale > 0 && scale <= excel::exactDigits)
        cell.numberFormat = "0." + QByteArray(scale, '0');
    else if (value.type().isExactNumber() && scale == 0)
        cell.numberFormat = "0";
    return cell;
}

} // namespace rowcall
