#include "model/sql/marker_role.h"

#include <QMap>

#include <functional>

namespace rowcall {
namespace {

bool isMarkerAt(const Statement &statement, qsizetype index)
{
    return statement.at(index).type == Token::Marker;
}

/// With (:name) as :name, where the brackets belong to no call or list.
Statement withBareMarkers(const Statement &statement)
{
    Statement bare;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const qsizetype last = bare.size() - 1;
        const Token &lead = bare.at(last - 2);
        const bool isOperand =
            lead.isOneOf({"select", "where", "and", "or", "between", "when", "limit"})
            || (lead.type == Token::Symbol && !(lead.is(",") && bare.at(last - 3).is(")")));
        if (statement.at(i).is(")") && isMarkerAt(bare, last) && bare.at(last - 1).is("(") && isOperand) {
            bare.tokens.removeAt(last - 1);
            bare.gaps.removeAt(last);
        } else {
            bare.tokens << statement.at(i);
            bare.gaps << statement.gaps[i];
        }
    }
    return bare;
}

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
        return before.is("=") && statement.at(index - 3).isOneOf({"set", ","});
    if (!before.isOneOf({"(", ",", "select"}) || (after.type == Token::Symbol && !after.isOneOf({",", ")"})))
        return false;
    if (statement.at(lead - 1).is("="))
        return statement.at(leadOf(statement, lead)).is("set");
    return (statement.at(lead).is("select") || statement.at(lead - 1).isOneOf({"values", ","}))
           && statement.mentions({"insert"});
}

/// Not the end of a longer operator, such as ~* or ->.
bool isArithmeticAt(const Statement &statement, qsizetype index, int outward)
{
    return statement.at(index).isOneOf({"+", "-", "*", "/", "%", "^"})
           && !statement.at(index + outward).isOneOf({"~", "#", "@", "|", outward > 0 ? ">" : "!"});
}

MarkerRole::Use useAt(const Statement &statement, qsizetype index)
{
    if (statement.at(index + 1).is("::")
        || (statement.at(index - 1).is("(") && statement.at(index + 1).is("as")))
        return MarkerRole::Cast;
    if (isArithmeticAt(statement, index - 1, -1) || isArithmeticAt(statement, index + 1, 1))
        return MarkerRole::Arithmetic;
    if (statement.at(index - 1).isOneOf({"limit", "offset", "first", "next", "top"}))
        return MarkerRole::RowCount;
    return isStored(statement, index) ? MarkerRole::Stored : MarkerRole::Other;
}

/// The markers that an ordering which starts at `first` compares, if it compares only markers.
QList<qsizetype> orderedMarkersFrom(const Statement &statement, qsizetype first)
{
    QList<qsizetype> members;
    qsizetype next = first + 1;
    if (statement.at(first).isOneOf({"greatest", "least"}) && statement.at(next).is("(")) {
        for (; statement.at(next).isOneOf({"(", ","}) && isMarkerAt(statement, next + 1); next += 2)
            members << next + 1;
        return statement.at(next).is(")") ? members : QList<qsizetype>();
    }
    if (!isMarkerAt(statement, first))
        return {};
    next += statement.at(next).is("not") ? 1 : 0;
    if (statement.at(next).is("between") && statement.at(next + 2).is("and"))
        members = {first, next + 1, next + 3};
    else if (statement.at(next).isOneOf({"<", ">"}))
        members = {first, next + (statement.at(next + 1).is("=") ? 2 : 1)};
    return std::ranges::all_of(members, std::bind_front(isMarkerAt, std::cref(statement)))
               ? members
               : QList<qsizetype>();
}

} // namespace

QList<MarkerRole> markerRolesIn(const Statement &statement)
{
    const Statement bare = withBareMarkers(statement);
    QMap<qsizetype, MarkerRole> roles;
    for (qsizetype i = 0; i < bare.size(); ++i) {
        if (isMarkerAt(bare, i))
            roles[i].use = useAt(bare, i);
        const QList<qsizetype> members = orderedMarkersFrom(bare, i);
        for (const qsizetype member : members) {
            for (const qsizetype rival : members)
                roles[member].rivals << bare.at(rival);
        }
    }
    return roles.values();
}

} // namespace rowcall
