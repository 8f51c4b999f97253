#include "model/table/import/column_survey.h"

#include "model/data/error_codes.h"
#include "model/data/iso_moment.h"
#include "model/data/wording.h"
#include "model/sql/names.h"
#include "model/table/import/import_options.h"

namespace rowcall {

namespace {

constexpr int bigintDigits = 18;
constexpr int surveyedCentury = 2000;
/// A column with this many more words than values is not looked at any further.
constexpr int wordsOfPlainText = 20;

QList<ImportChoice> answersTo(const QString &key)
{
    QList<ImportChoice> choices;
    for (const auto &[word, label] : std::ranges::find(importSettings(), key, &ImportSetting::key)->answers)
        choices.append({label, key, word});
    return choices;
}

ImportChoice keepAsText(const QString &column)
{
    return ImportChoice::ofType(Tr::tr("Keep %1 as text").arg(column), column, "text");
}

/// The nearest of the types that users choose from.
QString choosableLabelFor(const Type &type)
{
    return type.kind() != Kind::Decimal ? type.label() : type.scale() > 2 ? "decimal(24,6)" : "decimal(18,2)";
}

/// YYYY-MM-DD, alone or with HH:MM:SS.
bool hasIsoShape(QByteArrayView text, const DateSpelling &date)
{
    return date.form == DateSpelling::YearFirst && date.mark == '-' && text.size() >= 10 && text[7] == '-'
           && (text.size() == 10
               || (text.size() == 19 && text[9] != ',' && text[13] == ':' && text[16] == ':'));
}

} // namespace

void ColumnSurvey::Example::keepFirst(QByteArrayView cell, qint64 at)
{
    if (line == 0)
        *this = {abridged(QString::fromUtf8(cell), 60), at};
}

bool ColumnSurvey::isTyped() const
{
    return m_numbers[0].hold || m_numbers[1].hold || m_areDates[0] || m_areDates[1] || m_areBooleans
           || m_areTimes;
}

void ColumnSurvey::see(const RawCell &cell, qint64 line)
{
    if (m_wordCount > m_valueCount + wordsOfPlainText)
        return;
    const QByteArrayView text = cell.isQuoted ? cell.text.trimmed() : cell.text;
    m_hasPaddedText |= cell.isQuoted && (text.isEmpty() || text.size() != cell.text.size());
    if (text.isEmpty())
        return;
    if (isNullWord(text)) {
        if (std::ranges::find(m_nullWords, text) == m_nullWords.end())
            m_nullWords << text.toByteArray();
        return;
    }
    const bool isStored = m_sheet->isWorkbook && !cell.isQuoted;
    m_hasStoredValues |= isStored;
    m_areBooleans = m_areBooleans && isBooleanWord(text);
    m_areTimes = m_areTimes && readIsoTime(text);
    if (m_numbers[0].hold || m_numbers[1].hold)
        seeNumber(text, line, isStored);
    if (m_areDates[0] || m_areDates[1])
        seeMoment(text, line);
    if (isTyped()) {
        ++m_valueCount;
        return;
    }
    m_firstMisfit.keepFirst(text, line);
    ++(spellsValue(text) ? m_valueCount : m_wordCount);
}

void ColumnSurvey::seeNumber(QByteArrayView text, qint64 line, bool isStoredNumber)
{
    m_codes.see(text);
    QByteArray buffer;
    QByteArrayView digits = text;
    const QByteArrayView currency = takeCurrency(digits, buffer);
    if (m_currency.isEmpty() && !currency.isEmpty())
        m_currency = currency.toByteArray();
    const bool isInOtherCurrency = !currency.isEmpty() && currency != QByteArrayView(m_currency);

    std::optional<NumberSpelling> spelling;
    std::array<int, 2> scales{};
    for (size_t way = 0; way < 2; ++way) {
        Numbers &numbers = m_numbers.at(way);
        if (!numbers.hold)
            continue;
        // Bare digits read the same both ways.
        if (!spelling || spelling->scale > 0 || spelling->isGrouped)
            spelling = scanNumber(digits, way == 0 || isStoredNumber ? '.' : ',');
        numbers.hold = spelling && !isInOtherCurrency;
        if (!numbers.hold)
            continue;
        scales.at(way) = spelling->scale;
        numbers.wholeDigits = std::max(numbers.wholeDigits, spelling->wholeDigits);
        numbers.scale = std::max(numbers.scale, spelling->scale);
        numbers.places = std::max(numbers.places, spelling->places);
        numbers.haveExponent |= spelling->hasExponent;
        numbers.areGrouped |= spelling->isGrouped;
        numbers.areSimple &= spelling->isSimple && currency.isEmpty();
        numbers.lookLikeCodes |= spelling->looksLikeCode;
        numbers.mayBeCodes |= spelling->mayBeCode && text.startsWith('+');
        numbers.areAmounts |= spelling->scale > 0 || (spelling->isNegative && !spelling->mayBeCode);
        m_haveOddSigns &= spelling->mayBeCode;
    }
    if (scales[0] != scales[1])
        m_twoWayNumber.keepFirst(text, line);
}

void ColumnSurvey::seeMoment(QByteArrayView text, qint64 line)
{
    const std::optional<DateSpelling> date = scanDate(text);
    if (!date) {
        m_areDates = {};
        return;
    }
    const QDate dayFirst = date->date(DateOrder::DayFirst, surveyedCentury);
    const QDate monthFirst =
        date->isOrderOpen() ? date->date(DateOrder::MonthFirst, surveyedCentury) : dayFirst;
    m_areDates = {m_areDates[0] && dayFirst.isValid(), m_areDates[1] && monthFirst.isValid()};
    if (!date->time.isEmpty()) {
        const std::optional<Value> moment =
            date->moment(m_areDates[0] ? DateOrder::DayFirst : DateOrder::MonthFirst, surveyedCentury);
        m_areDates = moment ? m_areDates : std::array<bool, 2>();
        m_momentKind = std::max(m_momentKind, moment ? moment->kind() : Kind::Date);
    }
    if (dayFirst != monthFirst)
        m_twoWayDate.keepFirst(text, line);
    if (date->hasShortYear)
        m_shortYear.keepFirst(text, line);
    m_areLikeVersions &= date->hasShortYear && date->mark == '.' && text.size() < 8;
    m_areIsoDates &= hasIsoShape(text, *date);
    m_dateMark = m_dateMark == 0 ? date->mark : m_dateMark;
    m_areYearLastDays &= date->form == DateSpelling::YearLast && date->mark == m_dateMark
                         && !date->hasShortYear && date->time.isEmpty() && text.front() <= '9';
}

Conventions ColumnSurvey::evidence() const
{
    Conventions shown{.currency = m_currency};
    if (m_numbers[0].hold != m_numbers[1].hold)
        shown.decimalMark = m_numbers[0].hold ? '.' : ',';
    if (m_areDates[0] != m_areDates[1])
        shown.dateOrder = m_areDates[0] ? DateOrder::DayFirst : DateOrder::MonthFirst;
    return shown;
}

Type ColumnSurvey::bestType(const Conventions &conventions) const
{
    return m_sheet->isWorkbook && !m_hasStoredValues ? Type(Kind::Text) : spelledType(conventions);
}

Type ColumnSurvey::spelledType(const Conventions &conventions) const
{
    const Numbers &numbers = numbersUnder(conventions.decimalMark);
    const int digits = numbers.wholeDigits + numbers.scale;
    if (m_valueCount == 0)
        return Type(Kind::Text);
    const bool areCodes = numbers.lookLikeCodes || m_codes.areAddresses()
                          || ((numbers.mayBeCodes || m_haveOddSigns) && !numbers.areAmounts);
    if (numbers.hold && !areCodes && digits <= Type::maxDigits)
        return numbers.haveExponent ? Type(Kind::Real, 64)
                                    : roomyType(Type(Kind::Decimal, digits, numbers.scale));
    if (m_areDates[conventions.dateOrder == DateOrder::MonthFirst ? 1 : 0] && !m_areLikeVersions)
        return Type(m_momentKind);
    return Type(m_areBooleans ? Kind::Boolean : m_areTimes ? Kind::Time : Kind::Text);
}

std::optional<ImportProblem> ColumnSurvey::doubt(const QString &name, const std::optional<Type> &type,
                                                 const Conventions &conventions) const
{
    const auto about = [&](const Example &example, const QString &question, Remedy remedy,
                           const QList<ImportChoice> &choices) {
        return ImportProblem(Error(question.arg(example.text), remedy)
                                 .within(Tr::tr("%1, column %2").arg(m_sheet->placeOf(example.line), name)),
                             choices);
    };
    const Type read = type.value_or(bestType(conventions));
    if (holdsNumbers(read) && conventions.decimalMark == 0 && m_numbers[0].hold && m_numbers[1].hold
        && m_twoWayNumber.line != 0)
        return about(m_twoWayNumber,
                     Tr::tr("“%1” can be a whole number or a fraction. Choose the decimal mark."),
                     Remedy::ChooseDecimalMark, answersTo("decimal"));
    if (!type && read.isNumber() && !m_codes.likelyVersion().isEmpty())
        return ImportProblem(
            Error(Tr::tr("Column %1: “%2” can be a number, or a version whose last zero counts. Choose the "
                         "column's type.")
                      .arg(name, m_codes.likelyVersion()),
                  Remedy::ChooseColumnType),
            {keepAsText(name),
             ImportChoice::ofType(Tr::tr("Read %1 as numbers").arg(name), name, choosableLabelFor(read))});
    if (!read.isDateOrTimestamp())
        return std::nullopt;
    if (m_shortYear.line != 0 && !conventions.century)
        return about(m_shortYear, Tr::tr("“%1” does not say its century. Choose which years are meant."), {},
                     answersTo("century") + (type ? QList<ImportChoice>() : QList{keepAsText(name)}));
    if (conventions.dateOrder == DateOrder::Unknown && m_areDates[0] && m_areDates[1]
        && m_twoWayDate.line != 0)
        return about(m_twoWayDate,
                     Tr::tr("“%1” can have the day first or the month first. Choose the date order."),
                     Remedy::ChooseDateOrder, answersTo("dates"));
    return std::nullopt;
}

QList<ImportNotice> ColumnSurvey::notices(const QString &name, const std::optional<Type> &type,
                                          const Conventions &conventions) const
{
    const Type read = type.value_or(bestType(conventions));
    const QList<ImportChoice> choices = type ? QList<ImportChoice>() : QList{keepAsText(name)};
    QList<ImportNotice> notices;
    for (const QByteArray &word : m_nullWords) {
        if (hasNullWords(read) && !(read.kind() == Kind::Real && word.toLower() == "nan"))
            notices.append({Tr::tr("In the column %1, “%2” is read as NULL.").arg(name, word), choices});
    }
    if (holdsNumbers(read) && !m_currency.isEmpty())
        notices.append({Tr::tr("In the column %1, the sign %2 is left out.").arg(name, m_currency), choices});
    if (const Type spelled = spelledType(conventions); !type && spelled != read && spelled.width() <= 64) {
        const QString label = choosableLabelFor(spelled);
        notices.append(
            {Tr::tr("The column %1 is text, because the sheet stores its values as text.").arg(name),
             {ImportChoice::ofType(Tr::tr("Read %1 as %2").arg(name, label), name, label)}});
    }
    if (!type && !isTyped() && m_valueCount > m_wordCount) {
        notices.append(
            {m_sheet
                 ->errorAt(
                     m_firstMisfit.line,
                     Tr::tr(
                         "Because of “%1”, the column %2 is text, although most of it is numbers or dates.")
                         .arg(m_firstMisfit.text, name))
                 .message()});
    }
    return notices;
}

QString ColumnSurvey::directReading(const QString &column, const Type &type,
                                    const Conventions &conventions) const
{
    if (type.kind() == Kind::Text)
        return column;
    if (m_hasPaddedText || !hasNullWords(type) || (type.kind() == Kind::Real && !m_nullWords.isEmpty()))
        return {};
    QString text = column;
    for (const QByteArray &word : m_nullWords)
        text = "nullif(" + text + ", " + quoteString(word) + ')';
    if (type.isNumber())
        return directNumber(text, type, conventions.decimalMark);
    if (type.isDateOrTimestamp())
        return directMoment(text, type, conventions.dateOrder);
    return type.kind() == Kind::Boolean && m_areBooleans ? text : QString();
}

QString ColumnSurvey::directNumber(const QString &text, const Type &type, char decimalMark) const
{
    const Numbers &numbers = numbersUnder(decimalMark);
    const bool fitsType =
        type.kind() == Kind::Real
        || (type.kind() != Kind::Unsigned && !numbers.haveExponent && numbers.scale <= type.scale());
    if (!numbers.hold || !numbers.areSimple || !fitsType || numbers.wholeDigits > wholeDigitsOf(type))
        return {};
    const bool hasComma = decimalMark == ',';
    const QString bare =
        !numbers.areGrouped ? text : "replace(" + text + (hasComma ? ", '.', '')" : ", ',', '')");
    return hasComma && numbers.scale > 0 ? "replace(" + bare + ", ',', '.')" : bare;
}

QString ColumnSurvey::directMoment(const QString &text, const Type &type, DateOrder order) const
{
    const bool isMonthFirst = order == DateOrder::MonthFirst && m_dateMark != '.';
    if (!m_areDates[isMonthFirst ? 1 : 0] || (type.kind() == Kind::Date && m_momentKind != Kind::Date))
        return {};
    if (m_areIsoDates)
        return text;
    const QString format = QString(isMonthFirst ? "%m-%d-%Y" : "%d-%m-%Y").replace('-', m_dateMark);
    return m_areYearLastDays ? "strptime(" + text + ", " + quoteString(format) + ')' : QString();
}

int wholeDigitsOf(const Type &type)
{
    if (type.kind() == Kind::Real)
        return type.width() == 32 ? 7 : 15;
    // A bit is a little over 0.3 digits.
    return type.kind() == Kind::Decimal ? type.width() - type.scale()
                                        : (type.width() - (type.kind() == Kind::Integer ? 1 : 0)) * 3 / 10;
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
