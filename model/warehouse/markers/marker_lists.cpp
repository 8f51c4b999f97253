#include "model/warehouse/markers/marker_lists.h"

#include "model/data/json.h"
#include "model/warehouse/markers/marker_policy.h"

namespace rowcall {
namespace {

std::optional<Values> itemsOf(const Value &value)
{
    if (value.isNull())
        return std::nullopt;
    if (value.kind() == Kind::List)
        return value.parts();
    const bool hasText = value.kind() == Kind::Text || value.kind() == Kind::Other;
    if (!hasText || !QByteArrayView(value.bytes()).trimmed().startsWith('['))
        return std::nullopt;
    try {
        return parseJson(value.bytes()).parts();
    } catch (const Error &) {
        return std::nullopt;
    }
}

void appendToken(Statement &statement, const Token &token, const QString &gap = {})
{
    statement.tokens << token;
    statement.gaps << gap;
}

} // namespace

Statement withBracketedLists(const Statement &statement)
{
    Statement bracketed = statement;
    qsizetype added = 0;
    for (const MarkerRole &role : markerRolesIn(statement)) {
        if (role.use != MarkerRole::List || !statement.at(role.token - 1).is("in"))
            continue;
        const qsizetype position = statement.at(role.token).position;
        const qsizetype marker = role.token + added;
        bracketed.tokens.insert(marker + 1, {Token::Symbol, position, ")"});
        bracketed.tokens.insert(marker, {Token::Symbol, position, "("});
        bracketed.gaps.insert(marker + 1, 2, {});
        added += 2;
    }
    return bracketed;
}

std::optional<Values> itemsAfterIn(const Statement &statement, const MarkerRole &role, bool isBare,
                                   const Value &value)
{
    if (role.use != MarkerRole::List && role.use != MarkerRole::ListItem)
        return std::nullopt;
    const Token &marker = statement.at(role.token);
    std::optional<Values> items = itemsOf(value);
    if (!items && isBare && !value.isNull()) {
        throw refusal(
            Tr::tr("The value “%1” of %2 is not a list. Write a list like [\"a\", \"b\"], or IN (%2) "
                   "for one value."),
            marker, value);
    }
    if (items && role.use == MarkerRole::ListItem) {
        throw refusal(Tr::tr("The value “%1” of %2 is a list, so it has to stand alone after IN."), marker,
                      value);
    }
    const qsizetype in = openingAround(statement, role.token) - 1;
    const bool mayCompareRows = statement.at(in - (statement.at(in - 1).is("not") ? 2 : 1)).is(")");
    if (items && !mayCompareRows
        && std::ranges::any_of(*items, [](const Value &item) { return item.type().isNested(); })) {
        throw refusal(Tr::tr("The value “%1” of %2 holds lists or objects, but IN needs plain values."),
                      marker, value);
    }
    return items;
}

Value mostDelicateOf(const Values &items)
{
    const auto careFor = [](const Value &item) {
        const Reading reading = Reading::of(item);
        return std::tuple(!item.isNull(), item.kind() == Kind::Text, reading.isDelicate(), reading.sort);
    };
    return items.empty() ? Value() : *std::ranges::max_element(items, {}, careFor);
}

ResolvedStatement withListsWrittenOut(const Statement &statement, const Values &values,
                                      const QMap<qsizetype, Values> &lists, const PlaceFinder &warehouse)
{
    ResolvedStatement resolved;
    Statement &written = resolved.statement;
    for (qsizetype i = 0, number = -1; i < statement.size(); ++i) {
        const Token &token = statement.at(i);
        const auto list = token.type == Token::Marker ? lists.constFind(++number) : lists.cend();
        if (list == lists.cend()) {
            appendToken(written, token, statement.gaps[i]);
            if (token.type == Token::Marker)
                resolved.values.push_back(values[number]);
            continue;
        }
        // The list's own bracket is the only one that is kept.
        const TokenSpan span = withBrackets(statement, TokenSpan::of(i));
        written = written.slice(0, written.size() - (i - span.from));
        i = span.to - 1;
        if (list->empty()) {
            const bool isNegated = written.at(written.size() - 3).is("not");
            written = written.slice(0, written.size() - (isNegated ? 3 : 2));
            written.append(warehouse.inEmptyList(isNegated), token.position);
            ++i;
        }
        for (const Value &item : *list) {
            if (&item != &list->front())
                appendToken(written, {Token::Symbol, token.position, ","});
            appendToken(written, token);
            resolved.listItems << qsizetype(resolved.values.size());
            resolved.values.push_back(item);
        }
    }
    return resolved;
}

} // namespace rowcall
