#include "model/table/import/column_survey.h"

#include "model/data/error_codes.h"
#include "model/data/iso_moment.h"
#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/wording.h"
#include "model/table/spellings.h"

#include <charconv>

namespace rowcall {
namespace {

constexpr int bigintDigits = 18;

/// Every whole number of this many digits fits the floating-point `type`.
int safeWholeDigits(const Type &type)
{
    return type.width() == 32 ? 7 : 15;
}

std::optional<Int128> wholeNumberSpelled(QByteArrayView text)
{
    const std::optional<Value> number = parseExactNumber(text);
    const std::optional<Value> whole = number ? fitNumber(*number, Type(Kind::Integer, 128)) : std::nullopt;
    return whole ? std::optional(whole->count()) : std::nullopt;
}

/// The whole number that the fewest digits which identify `real` spell.
std::optional<Int128> shortestWholeNumber(const Value &real)
{
    std::array<char, 32> buffer{};
    constexpr auto format = std::chars_format::scientific;
    const char *end = real.type().width() == 32
                          ? std::to_chars(buffer.begin(), buffer.end(), float(real.real()), format).ptr
                          : std::to_chars(buffer.begin(), buffer.end(), real.real(), format).ptr;
    return wholeNumberSpelled(QByteArrayView(buffer.data(), end - buffer.data()));
}

} // namespace

void ColumnSurvey::see(const RawCell &cell, qint64 line)
{
    const QByteArrayView text = cell.isQuoted ? cell.text.trimmed() : cell.text;
    if (text.isEmpty()) {
        m_hasEmptyText |= cell.isQuoted;
        return;
    }
    m_hasEmptyText |= text.size() != cell.text.size();
    if (!std::exchange(m_hasValues, true))
        m_first = {QString::fromUtf8(text.first(std::min<qsizetype>(text.size(), 60))), line};
    m_areBooleans = m_areBooleans && isBooleanWord(text);
    m_areTimes = m_areTimes && text.size() < 20 && parseTime(QString::fromUtf8(text));
    m_haveShortYears = m_haveShortYears && isDateWithShortYear(text);
    const bool isTyped = m_isWorkbook && !cell.isQuoted;
    m_hasTypedCells |= isTyped;
    m_codes.see(text);
    if (m_numbers[0].hold || m_numbers[1].hold)
        seeNumber(text, line, isTyped);
    if (m_areDates[0] || m_areDates[1])
        seeMoment(text, line);
}

void ColumnSurvey::seeNumber(QByteArrayView text, qint64 line, bool isTyped)
{
    std::optional<NumberSpelling> spelling;
    std::array<int, 2> scales{};
    for (size_t way = 0; way < 2; ++way) {
        Numbers &numbers = m_numbers.at(way);
        if (!numbers.hold)
            continue;
        // Bare digits read the same both ways.
        if (!spelling || spelling->scale > 0 || !spelling->isPlain)
            spelling = scanNumber(text, way == 0 || isTyped ? '.' : ',');
        numbers.hold = spelling.has_value();
        if (!spelling)
            continue;
        scales.at(way) = spelling->scale;
        numbers.wholeDigits = std::max(numbers.wholeDigits, spelling->wholeDigits);
        numbers.scale = std::max(numbers.scale, spelling->scale);
        numbers.hasExponent |= spelling->hasExponent;
        numbers.arePlain &= spelling->isPlain;
        numbers.lookLikeCodes |= spelling->looksLikeCode;
    }
    if (scales[0] != scales[1] && m_twoWayNumber.line == 0)
        m_twoWayNumber = {QString::fromUtf8(text), line};
}

void ColumnSurvey::seeMoment(QByteArrayView text, qint64 line)
{
    const bool hasIsoShape = (text.size() == 10 || (text.size() == 19 && text[16] == ':' && text[13] == ':'))
                             && text[4] == '-' && text[7] == '-';
    if (const std::optional<Value> moment = hasIsoShape ? readIsoMoment(text) : std::nullopt) {
        m_momentKind = std::max(m_momentKind, moment->kind());
        return;
    }
    m_areIsoDates = false;
    const auto dayFirst = m_areDates[0] ? readMoment(text, DateOrder::DayFirst) : std::nullopt;
    const auto monthFirst = m_areDates[1] ? readMoment(text, DateOrder::MonthFirst) : std::nullopt;
    m_areDates = {dayFirst.has_value(), monthFirst.has_value()};
    if (dayFirst || monthFirst)
        m_momentKind = std::max(m_momentKind, (dayFirst ? dayFirst : monthFirst)->kind());
    if (dayFirst && monthFirst && *dayFirst != *monthFirst && m_twoWayDate.line == 0)
        m_twoWayDate = {QString::fromUtf8(text), line};
}

Conventions ColumnSurvey::evidence() const
{
    Conventions shown;
    if (m_numbers[0].hold != m_numbers[1].hold)
        shown.decimalMark = m_numbers[0].hold ? '.' : ',';
    if (m_areDates[0] != m_areDates[1])
        shown.dateOrder = m_areDates[0] ? DateOrder::DayFirst : DateOrder::MonthFirst;
    return shown;
}

Type ColumnSurvey::bestType(const Conventions &conventions) const
{
    const Numbers &numbers = numbersUnder(conventions.decimalMark);
    const int digits = numbers.wholeDigits + numbers.scale;
    if (!m_hasValues || (m_isWorkbook && !m_hasTypedCells) || m_codes.areAddresses())
        return Type(Kind::Text);
    if (numbers.hold && !numbers.lookLikeCodes && digits <= Type::maxDigits)
        return numbers.hasExponent ? Type(Kind::Real, 64)
                                   : roomyType(Type(Kind::Decimal, digits, numbers.scale));
    if (m_areDates[conventions.dateOrder == DateOrder::MonthFirst ? 1 : 0])
        return Type(m_momentKind);
    return Type(m_areBooleans ? Kind::Boolean : m_areTimes ? Kind::Time : Kind::Text);
}

std::optional<Error> ColumnSurvey::doubt(const std::optional<Type> &type,
                                         const Conventions &conventions) const
{
    const auto about = [](const Example &example, const QString &question, Remedy remedy) {
        return Error(question.arg(example.text), remedy).within(Tr::tr("Line %1").arg(grouped(example.line)));
    };
    const Type read = type.value_or(bestType(conventions));
    if (read.isNumber() && conventions.decimalMark == 0 && m_numbers[0].hold && m_numbers[1].hold
        && m_twoWayNumber.line != 0)
        return about(m_twoWayNumber,
                     Tr::tr("“%1” can be a whole number or a fraction. Choose the decimal mark."),
                     Remedy::ChooseDecimalMark);
    if (!type && read.isNumber() && !m_codes.likelyVersion().isEmpty())
        return Error(
            Tr::tr("“%1” can be a number, or a version whose last zero counts. Choose the column's type.")
                .arg(m_codes.likelyVersion()),
            Remedy::ChooseColumnType);
    if (read.isDateOrTimestamp() && conventions.dateOrder == DateOrder::Unknown && m_areDates[0]
        && m_areDates[1] && m_twoWayDate.line != 0)
        return about(m_twoWayDate,
                     Tr::tr("“%1” can have the day first or the month first. Choose the date order."),
                     Remedy::ChooseDateOrder);
    if (m_hasValues && m_haveShortYears && (type ? type->isDateOrTimestamp() : !m_isWorkbook))
        return about(m_first,
                     Tr::tr("“%1” does not say its century. Save the file with four-digit years, or make "
                            "the column text."),
                     Remedy::ChooseColumnType);
    return std::nullopt;
}

bool ColumnSurvey::isPlainAs(const Type &type, const Conventions &conventions) const
{
    const Numbers &numbers = numbersUnder(conventions.decimalMark);
    if (type.kind() == Kind::Text || (!m_hasValues && !m_hasEmptyText))
        return true;
    if (m_hasEmptyText)
        return false;
    if (type.isNumber())
        return numbers.hold && numbers.arePlain
               && (type.kind() == Kind::Real ? numbers.wholeDigits <= safeWholeDigits(type)
                                             : !numbers.hasExponent && numbers.scale <= type.scale());
    if (type.isDateOrTimestamp())
        return m_areIsoDates && (type.kind() != Kind::Date || m_momentKind == Kind::Date);
    return type.kind() == Kind::Boolean && m_areBooleans;
}

Value readCell(const RawCell &cell, const Type &type, const Conventions &conventions)
{
    if (type.kind() == Kind::Text)
        return cell.isNull()
                   ? Value()
                   : Value::fromBytes(type, QByteArray::fromRawData(cell.text.data(), cell.text.size()));
    const QByteArrayView text = cell.text.trimmed();
    if (text.isEmpty())
        return {};
    std::optional<Value> value;
    if (type.isNumber()) {
        const char mark = conventions.decimalMark == 0 ? '.' : conventions.decimalMark;
        const bool isNumber = scanNumber(text, mark).has_value();
        if (isNumber && type.kind() == Kind::Real)
            return parseUnrounded(QString::fromLatin1(plainNumberText(text, mark)), type);
        const std::optional<Value> number =
            isNumber ? parseExactNumber(plainNumberText(text, mark)) : std::nullopt;
        value = number ? fitNumber(*number, type) : std::nullopt;
        if (!value && (mark == ',' || isNumber))
            throw misfitError(QString::fromUtf8(text), type);
    } else if (type.isDateOrTimestamp()) {
        const std::optional<Value> moment = readMoment(text, conventions.dateOrder);
        value = moment ? fitTemporal(*moment, type.kind()) : std::nullopt;
    }
    return value ? *value : parseValue(QString::fromUtf8(text), type);
}

Value parseUnrounded(const QString &text, const Type &type)
{
    Value value = parseValue(text, type);
    if (type.kind() != Kind::Real || text.size() <= safeWholeDigits(type)
        || text.contains('e', Qt::CaseInsensitive))
        return value;
    const std::optional<Int128> whole = wholeNumberSpelled(text.toUtf8());
    if (!whole || whole == wholeNumberSpelled(QByteArray::number(value.real(), 'f', 0)))
        return value;
    // Programs print a large float as its first digits and zeros, such as 123456790000.0.
    if (text.contains('.') && whole == shortestWholeNumber(value))
        return value;
    throw misfitError(text, type);
}

Type roomyType(const Type &type)
{
    if (type.kind() == Kind::Null)
        return Type(Kind::Text);
    if (!type.isExactNumber())
        return type;
    const bool isLong = type.kind() == Kind::Decimal ? type.width() > bigintDigits : type.width() > 64;
    if (type.scale() == 0)
        return Type(Kind::Integer, isLong ? 128 : 64);
    return Type(Kind::Decimal, isLong ? Type::maxDigits : bigintDigits, type.scale());
}

} // namespace rowcall
