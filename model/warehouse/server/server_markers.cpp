#include "model/warehouse/server/server_markers.h"

#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr qsizetype maxKnownStatements = 64;

/// What a server would make of text that stands at a marker. Where it reads a float, the text can stay text.
enum class MarkerPlace { Other, WholeNumber, AnyNumber, Date, Timestamp };

MarkerPlace placeFor(const Type &type)
{
    if (type.isDateOrTimestamp())
        return type.kind() == Kind::Date ? MarkerPlace::Date : MarkerPlace::Timestamp;
    if (type.isExactNumber() || type.kind() == Kind::Mixed)
        return type.kind() == Kind::Integer ? MarkerPlace::WholeNumber : MarkerPlace::AnyNumber;
    return MarkerPlace::Other;
}

std::optional<Value> numberIn(const Value &value)
{
    if (value.isNull())
        return std::nullopt;
    return value.type().isNumber()      ? value
           : value.kind() == Kind::Text ? parseExactNumber(value.bytes())
                                        : std::nullopt;
}

/// The narrowest integer that equals `number`, if there is one.
std::optional<Value> asWholeNumber(const Value &number)
{
    const std::optional<Value> exact =
        number.kind() == Kind::Real ? parseExactNumber(toUtf8Text(number)) : number;
    const std::optional<Value> whole = exact ? fitNumber(*exact, Type(Kind::Integer, 128)) : std::nullopt;
    return whole ? std::optional(Value::integer(whole->count())) : std::nullopt;
}

Value wholeNumberFor(const Token &marker, const Value &number)
{
    if (const std::optional<Value> whole = asWholeNumber(number))
        return *whole;
    throw Error(Tr::tr("%1 is %2, but a whole number is needed here. Round it yourself if that is meant.")
                    .arg(marker.text, toText(number)),
                marker.position);
}

/// Such as 04/03/27, which a server reads by a setting of its own.
bool isUnclearDate(const QString &text)
{
    static const QRegularExpression yearNotFirst(R"(^\s*\d\d?([-/. ])\d\d?\1\d)");
    return text.contains(yearNotFirst);
}

bool startsWithDigit(QByteArrayView text)
{
    text = text.trimmed();
    return !text.isEmpty() && QChar::isDigit(uchar(text.front()));
}

/// Whether a server that wants a date or timestamp could misread or refuse this text.
bool isDelicateDate(const Value &value, MarkerRole::Use use)
{
    if (value.isNull() || value.kind() != Kind::Text || !startsWithDigit(value.bytes()))
        return false;
    const QString text = toText(value);
    const std::optional<Value> moment = parseDateOrTimestamp(text);
    return moment ? use == MarkerRole::Stored || (use == MarkerRole::Other && moment->kind() != Kind::Date)
                  : isUnclearDate(text);
}

Value momentIn(const Token &marker, const QString &text)
{
    if (const std::optional<Value> moment = parseDateOrTimestamp(text))
        return *moment;
    throw Error(Tr::tr("%1 is %2, which is unclear as a date. Write it like 2027-12-31.")
                    .arg(marker.text, abridged(text, 60)),
                marker.position);
}

/// Text with a time of day keeps it, so that a comparison with a date counts it.
Value dateFor(const Token &marker, const QString &text, MarkerRole::Use use)
{
    static const QRegularExpression zone(R"(:[\d.]+\K ?(Z|UTC|[-+][\d:]+)\s*$)");
    if (const std::optional<Value> day =
            fitTemporal(momentIn(marker, QString(text).remove(zone)), Kind::Date))
        return *day;
    if (use == MarkerRole::Stored)
        throw Error(Tr::tr("%1 is %2, but a date without a time is needed here. Cast it if that is meant.")
                        .arg(marker.text, text),
                    marker.position);
    return momentIn(marker, text);
}

Value valueAt(MarkerPlace place, const Token &marker, const Value &value, MarkerRole::Use use,
              const ServerConnection &connection)
{
    const std::optional<Value> number = numberIn(value);
    if (number && place == MarkerPlace::WholeNumber)
        return use == MarkerRole::Stored ? wholeNumberFor(marker, *number)
                                         : asWholeNumber(*number).value_or(*number);
    if (number)
        return place == MarkerPlace::AnyNumber ? *number : value;
    if (place == MarkerPlace::Date)
        return dateFor(marker, toText(value), use);
    if (place != MarkerPlace::Timestamp)
        return value;
    // The server knows best which of its kinds of timestamp is meant.
    const Value moment = momentIn(marker, toText(value));
    return use == MarkerRole::Stored && !connection.traits().storesTextInAnyColumn ? moment : value;
}

} // namespace

ServerStatement ServerMarkers::bind(ServerConnection &connection, const Statement &statement,
                                    const Bindings &bindings, const std::stop_token &stop)
{
    ServerStatement bound{statement};
    Tokens markers = statement.tokens;
    markers.removeIf([](const Token &token) { return token.type != Token::Marker; });
    if (markers.isEmpty())
        return bound;
    Knowledge &known = knowledgeOf(statement);
    const auto isNumber = [&bindings](const Token &marker) {
        return numberIn(valueOfMarker(marker, bindings)).has_value();
    };
    QList<size_t> asked;
    QString types;
    for (const Token &marker : std::as_const(markers)) {
        const MarkerRole &role = known.roles.at(qsizetype(bound.values.size()));
        Value &value = bound.values.emplace_back(valueOfMarker(marker, bindings));
        const std::optional<Value> number = numberIn(value);
        const bool isSettled =
            !number || role.use == MarkerRole::Cast || value.type() == Type(Kind::Integer, 32);
        if (!isSettled && role.use == MarkerRole::RowCount)
            value = wholeNumberFor(marker, *number);
        else if (!isSettled
                 && (role.use == MarkerRole::Arithmetic
                     || (!role.rivals.isEmpty() && std::ranges::all_of(role.rivals, isNumber))))
            value = *number;
        else if (!isSettled || (!number && isDelicateDate(value, role.use)))
            asked << bound.values.size() - 1;
        types += asked.endsWith(bound.values.size() - 1) ? u'?' : QChar('A' + int(value.kind()));
    }
    if (!asked.isEmpty() && !known.placesByTypes.contains(types))
        known.placesByTypes.insert(types, connection.typesOfMarkers(bound, asked, stop));

    for (qsizetype i = 0; const Type &place : known.placesByTypes.value(types)) {
        const auto index = qsizetype(asked[i++]);
        Value &value = bound.values[index];
        value = valueAt(placeFor(place), markers.at(index), value, known.roles.at(index).use, connection);
    }
    return bound;
}

ServerMarkers::Knowledge &ServerMarkers::knowledgeOf(const Statement &statement)
{
    const auto isAbout = [&statement](const Knowledge &known) {
        return std::ranges::equal(known.tokens, statement.tokens, {}, &Token::text, &Token::text);
    };
    if (const auto found = std::ranges::find_if(m_known, isAbout); found != m_known.end())
        return *found;
    if (m_known.size() >= maxKnownStatements)
        forget();
    return m_known.emplace_back(Knowledge{statement.tokens, markerRolesIn(statement)});
}

} // namespace rowcall
