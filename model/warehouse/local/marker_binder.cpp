#include "model/warehouse/local/marker_binder.h"

#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/duckdb/duck_writer.h"
#include "model/warehouse/local/planned_casts.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr qsizetype maxRememberedStatements = 256;

/// Next to || or in a cast of the user's own, the marker's text is what is meant.
bool isPlainlyText(const Statement &statement, qsizetype index)
{
    const Token &before = statement.at(index - 1);
    const Token &after = statement.at(index + 1);
    const bool isCast = statement.at(index - 2).is("cast") || statement.at(index - 2).is("try_cast");
    const bool endsOperand = after.type != Token::Symbol || after.is(",") || after.is(")") || after.is("||");
    return after.is("::") || (isCast && after.is("as")) || (before.is("||") && endsOperand)
           || (after.is("||") && (before.type != Token::Symbol || before.is("(") || before.is(",")));
}

std::optional<Value> readingOf(const Value &text)
{
    if (text.isNull())
        return Value();
    if (isBoundAsItIs(text))
        return std::nullopt;
    if (std::optional<Value> number = parseExactNumber(text.bytes()))
        return number;
    // A number with too many digits is probed as a double, and refused if a number is wanted.
    if (spellsNumber(text.bytes()))
        return Value::real(0.5);
    return parseDateOrTimestamp(toText(text));
}

Value valueInContext(const Token &marker, const MarkerUse &use, const MarkerContext &context)
{
    if (!context.wantsReading && !context.forcedType)
        return use.value;
    const Value &reading = *use.reading;
    const auto refusal = [&](const QString &reason) {
        return Error(
            Tr::tr("The value “%1” of %2 %3.").arg(abridged(toText(use.value), 60), marker.text, reason),
            marker.position);
    };
    if (reading.kind() == Kind::Real)
        throw refusal(Tr::tr("has more than 38 digits"));
    if (!context.forcedType)
        return reading;

    const Type &type = *context.forcedType;
    const bool fits = type.isExactNumber() ? reading.type().isExactNumber() && fitNumber(reading, type)
                                           : !reading.type().isNumber() && fitTemporal(reading, type.kind());
    if (!fits && context.staysText)
        throw refusal(Tr::tr("becomes text that would be rounded to %1. Cast that text to the type you mean")
                          .arg(type.sqlName()));
    if (!fits)
        throw refusal(
            Tr::tr("is used as %1, which cannot hold it exactly. Cast the marker if that is intended")
                .arg(type.sqlName()));
    return context.staysText ? use.value : reading;
}

/// DuckDB reads 31-12-27 as a day of the year 31.
void refuseShortYears(duck::Connection &connection, const Statement &statement, const MarkerUses &uses)
{
    static const QRegularExpression shortYear(R"(^\s*\d\d?([-/ ])\d\d?\1\d\d?\b)");
    for (const auto [token, use] : uses.asKeyValueRange()) {
        if (use.value.kind() != Kind::Text || use.value.isNull())
            continue;
        const QString text = toText(use.value);
        if (!text.contains(shortYear))
            continue;
        const RenderedSql sql(statement,
                              [&uses](qsizetype index) { return duck::toSqlLiteral(uses[index].value); });
        for (const PlannedCast &cast : castsIn(connection.serialize("json_serialize_plan", sql.text()))) {
            if (cast.textsInside.contains(text)
                && (cast.target == "DATE" || cast.target.startsWith("TIMESTAMP")))
                throw Error(Tr::tr("The value “%1” of %2 is used as a date, but its year is unclear. Write "
                                   "it like 2027-12-31.")
                                .arg(abridged(text, 60), statement.at(token).text),
                            statement.at(token).position);
        }
    }
}

} // namespace

bool isBoundAsItIs(const Value &value)
{
    if (value.isNull() || value.kind() != Kind::Text)
        return !value.isNull();
    const QByteArrayView text = QByteArrayView(value.bytes()).trimmed();
    return text.isEmpty() || !QByteArrayView("0123456789+-.").contains(text.front());
}

BoundStatement MarkerBinder::bind(duck::Connection &connection, const Statement &statement,
                                  const Bindings &bindings, Spelling spelling)
{
    MarkerUses uses;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        if (statement.at(i).type != Token::Marker)
            continue;
        const Value &value = valueOfMarker(statement.at(i), bindings);
        const bool isOpen = value.kind() == Kind::Text && !isPlainlyText(statement, i);
        uses[i] = {value, isOpen ? readingOf(value) : std::nullopt};
    }
    refuseShortYears(connection, statement, uses);
    const MarkerContexts contexts = contextsOf(connection, statement, uses);

    // Equal uses share a parameter, or GROUP BY would not recognise an expression that it repeats.
    NamedValues parameters;
    QStringList names;
    QStringList markers;
    QHash<qsizetype, QString> spellings;
    RenderedSql sql(statement, [&](qsizetype index) -> QString {
        const Token &marker = statement.at(index);
        const Value value = valueInContext(marker, uses[index], contexts.byToken.value(index));
        qsizetype slot = 0;
        while (slot < markers.size() && !(markers[slot] == marker.text && parameters[slot].second == value))
            ++slot;
        if (slot == markers.size()) {
            markers << marker.text;
            names << uniqueName(marker.content(), names);
            parameters.emplace_back(names.last(), value);
        }
        if (spelling == Literals)
            return duck::toSqlLiteral(value);
        const bool typeGetsLost =
            value.isNull() ? !value.type().contains(Kind::Null) : value.type().contains(Kind::Other);
        return spellings[index] = typeGetsLost
                                      ? "CAST($" + names[slot] + " AS " + value.type().sqlName() + ')'
                                      : '$' + names[slot];
    });
    return {std::move(sql), std::move(parameters), std::move(spellings)};
}

MarkerContexts MarkerBinder::contextsOf(duck::Connection &connection, const Statement &statement,
                                        const MarkerUses &uses)
{
    if (std::ranges::none_of(uses, [](const MarkerUse &use) { return use.reading.has_value(); }))
        return {};
    // Contexts depend on what sort each value is, not on the value.
    const QString key =
        RenderedSql(statement, [&uses](qsizetype index) {
            const MarkerUse use = uses[index];
            return use.reading ? QString("<%1 %2>").arg(int(use.reading->kind())).arg(use.mayLoseDigits())
                               : '<' + use.value.type().sqlName() + '>';
        }).text();
    if (const auto known = m_contexts.constFind(key); known != m_contexts.constEnd())
        return *known;

    MarkerContexts contexts = findMarkerContexts(connection, statement, uses);
    if (m_contexts.size() >= maxRememberedStatements)
        m_contexts.clear();
    if (contexts.reusable)
        m_contexts.insert(key, contexts);
    return contexts;
}

} // namespace rowcall
