#include "model/warehouse/server/server_markers.h"

#include "model/data/number.h"
#include "model/data/value_text.h"

namespace rowcall {
namespace {

constexpr qsizetype maxRememberedStatements = 256;

/// What the words around a marker show.
enum class MarkerRole {
    Cast,       ///< The user says which type it is to have.
    Arithmetic, ///< It can only be a number.
    RowCount,
    Stored, ///< As it is, into a column.
    Other,
};

/// The token that opens the list which the one at `index` is in: a bracket or a clause's keyword.
qsizetype leadOf(const Statement &statement, qsizetype index)
{
    int depth = 0;
    for (qsizetype i = index - 1; i >= 0; --i) {
        const Token &token = statement.at(i);
        depth += token.isOneOf({")", "]"}) ? 1 : token.isOneOf({"(", "["}) ? -1 : 0;
        if (depth < 0
            || (depth == 0 && token.isOneOf({"select", "set", "where", "on", "having", "returning"})))
            return i;
    }
    return -1;
}

bool isStored(const Statement &statement, qsizetype index)
{
    const Token &before = statement.at(index - 1);
    const Token &after = statement.at(index + 1);
    const qsizetype lead = leadOf(statement, index);
    if (statement.at(lead).is("set"))
        return before.is("=") && statement.at(index - 2).isName()
               && statement.at(index - 3).isOneOf({"set", ","});
    const bool standsAlone =
        before.isOneOf({"(", ",", "select"}) && (after.type != Token::Symbol || after.isOneOf({",", ")"}));
    return standsAlone && statement.mentions({"insert"})
           && (statement.at(lead).is("select") || statement.at(lead - 1).isOneOf({"values", ","}));
}

MarkerRole roleOf(const Statement &statement, qsizetype index)
{
    const Token &before = statement.at(index - 1);
    const Token &after = statement.at(index + 1);
    if (after.is("::") || (before.is("(") && after.is("as")))
        return MarkerRole::Cast;
    if (before.isOneOf({"+", "-", "*", "/", "%", "^"}) || after.isOneOf({"+", "-", "*", "/", "%", "^"}))
        return MarkerRole::Arithmetic;
    if (before.isOneOf({"limit", "offset", "first", "next", "top"}))
        return MarkerRole::RowCount;
    return isStored(statement, index) ? MarkerRole::Stored : MarkerRole::Other;
}

/// The marker that the one at `index` is ordered against with < or >, if it is; else a blank token.
const Token &rivalOf(const Statement &statement, qsizetype index)
{
    for (const int step : {1, -1}) {
        qsizetype other = index + step;
        QString sign;
        for (; statement.at(other).isOneOf({"<", ">", "="}); other += step)
            sign += statement.at(other).text;
        if (sign.contains('<') != sign.contains('>') && statement.at(other).type == Token::Marker)
            return statement.at(other);
    }
    return statement.at(-1);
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

} // namespace

ServerStatement ServerMarkers::bind(ServerConnection &connection, const Statement &statement,
                                    const Bindings &bindings, const std::stop_token &stop)
{
    ServerStatement bound{statement};
    QList<size_t> asked;
    QList<qsizetype> askedTokens;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const Token &marker = statement.at(i);
        if (marker.type != Token::Marker)
            continue;
        Value &value = bound.values.emplace_back(valueOfMarker(marker, bindings));
        const std::optional<Value> number = numberIn(value);
        const MarkerRole role = number ? roleOf(statement, i) : MarkerRole::Cast;
        if (role == MarkerRole::Cast || value.type() == Type(Kind::Integer, 32))
            continue;
        const Token &rival = rivalOf(statement, i);
        if (role == MarkerRole::RowCount) {
            value = wholeNumberFor(marker, *number);
        } else if (role == MarkerRole::Arithmetic
                   || (!rival.isBlank() && numberIn(valueOfMarker(rival, bindings)))) {
            value = *number;
        } else {
            asked << bound.values.size() - 1;
            askedTokens << i;
        }
    }
    if (asked.isEmpty())
        return bound;

    const auto outline = [&](size_t index) {
        return asked.contains(index) ? "?" : bound.values[index].type().sqlName();
    };
    const QString key = bound.render(outline).text();
    if (m_places.size() >= maxRememberedStatements)
        forget();
    if (!m_places.contains(key))
        m_places.insert(key, connection.placesOf(bound, asked, stop));
    for (qsizetype i = 0; const MarkerPlace place : m_places.value(key)) {
        Value &value = bound.values[asked[i]];
        const qsizetype token = askedTokens[i++];
        if (place == MarkerPlace::NoNumber)
            continue;
        value = *numberIn(value);
        if (place == MarkerPlace::WholeNumber && roleOf(statement, token) == MarkerRole::Stored)
            value = wholeNumberFor(statement.at(token), value);
        else if (place == MarkerPlace::WholeNumber)
            value = asWholeNumber(value).value_or(value);
    }
    return bound;
}

} // namespace rowcall
