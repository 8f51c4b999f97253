#include "model/warehouse/local/safe_query.h"

#include "model/data/value_text.h"
#include "model/sql/keywords.h"
#include "model/warehouse/local/planned_casts.h"

#include <QJsonArray>

namespace rowcall {
namespace {

/// Over no rows each gives NULL, except for the counts, which DuckDB corrects.
bool isSafeAggregate(const QString &name)
{
    static const QSet<QString> names = wordSet("avg bool_and bool_or count count_star max mean median min "
                                               "stddev stddev_pop stddev_samp sum var_pop var_samp variance");
    return names.contains(name);
}

/// Each depends on its arguments alone.
bool isSafeFunction(const QString &name)
{
    static const QSet<QString> names =
        wordSet("+ - * / // % || ~~ !~~ ~~* !~~* abs ceil concat contains day ends_with floor greatest least "
                "left len length lower ltrim month prefix quarter replace right round rtrim sign starts_with "
                "substr substring suffix to_days to_months to_years trim trunc upper week year");
    return names.contains(name);
}

bool anyNode(const QJsonValue &node, const std::function<bool(const QJsonObject &)> &test)
{
    const QJsonObject object = node.toObject();
    bool found = node.isObject() && test(object);
    for (const QJsonValue item : node.toArray())
        found = found || anyNode(item, test);
    for (const QJsonValue member : object)
        found = found || anyNode(member, test);
    return found;
}

class ShapeCheck
{
public:
    explicit ShapeCheck(const NamedValues &varying)
        : m_varying(varying)
    {
    }

    bool select(const QJsonValue &node, bool isOutermost)
    {
        if (!isOutermost && !varies(node))
            return true;
        if (node["type"] != "SELECT_NODE" || node["qualify"].isObject()
            || node["group_sets"].toArray().size() > 1)
            return false;
        for (const QJsonValue entry : node["cte_map"]["map"].toArray()) {
            const QJsonValue query = entry["value"]["query"]["node"];
            if (!select(query, false))
                return false;
            if (varies(query))
                m_varyingTables.insert(entry["key"].toString().toLower());
        }
        // GROUP BY ALL would group by a column, but not by a parameter.
        if (node["aggregate_handling"] == "FORCE_AGGREGATES" && varies(node["select_list"]))
            return false;
        return modifiers(node["modifiers"].toArray(), isOutermost) && table(node["from_table"])
               && all(node["select_list"].toArray(), true) && all(node["group_expressions"].toArray(), false)
               && expression(node["where_clause"], false) && expression(node["having"], false);
    }

private:
    const Value *valueOf(const QJsonValue &node) const
    {
        return node["class"] == "PARAMETER" ? findValue(m_varying, node["identifier"].toString()) : nullptr;
    }

    bool varies(const QJsonValue &node) const
    {
        return anyNode(node, [this](const QJsonObject &part) {
            return valueOf(part) || m_varyingTables.contains(part["table_name"].toString().toLower());
        });
    }

    bool modifiers(const QJsonArray &list, bool isOutermost) const
    {
        bool isOrdered = false;
        for (const QJsonValue modifier : list) {
            const QString type = modifier["type"].toString();
            const auto isConstant = [&modifier](const char *part) {
                return !modifier[part].isObject() || modifier[part]["class"] == "CONSTANT";
            };
            isOrdered |= type == "ORDER_MODIFIER";
            const bool isSafe = type == "DISTINCT_MODIFIER"
                                    ? modifier["distinct_on_targets"].toArray().isEmpty()
                                : type == "LIMIT_MODIFIER"
                                    ? isOutermost && isOrdered && isConstant("limit") && isConstant("offset")
                                    : type == "ORDER_MODIFIER" && isOutermost;
            if (!isSafe || varies(modifier))
                return false;
        }
        return true;
    }

    bool table(const QJsonValue &node)
    {
        if (!varies(node) || node["type"] == "BASE_TABLE")
            return !varies(node["at_clause"]);
        if (node["type"] == "SUBQUERY")
            return select(node["subquery"]["node"], false);
        if (node["type"] != "JOIN" || (node["ref_type"] != "REGULAR" && node["ref_type"] != "CROSS"))
            return false;
        if (node["join_type"] == "LEFT")
            return table(node["left"]) && !varies(node["right"]) && !varies(node["condition"]);
        return node["join_type"] == "INNER" && table(node["left"]) && table(node["right"])
               && expression(node["condition"], false);
    }

    bool all(const QJsonArray &nodes, bool takesInteger)
    {
        bool areSafe = true;
        for (const QJsonValue node : nodes)
            areSafe = areSafe && expression(node, takesInteger);
        return areSafe;
    }

    /// A bound integer takes the narrowest type that its neighbour allows, and a column does not. So it may
    /// stand only where its type makes no difference, which `takesInteger` says.
    bool expression(const QJsonValue &node, bool takesInteger)
    {
        if (const Value *value = valueOf(node))
            return takesInteger || (value->kind() != Kind::Integer && value->kind() != Kind::Unsigned);
        if (!varies(node))
            return true;
        const QString kind = node["class"].toString();
        const QString type = node["type"].toString();
        if (kind == "COMPARISON")
            return all({node["left"], node["right"]}, true);
        if (kind == "BETWEEN")
            return all({node["input"], node["lower"], node["upper"]}, true);
        if (kind == "CAST")
            return expression(node["child"], true);
        if (kind == "CONJUNCTION" || type == "OPERATOR_NOT" || type == "OPERATOR_COALESCE")
            return all(node["children"].toArray(), false);
        if (type == "COMPARE_IN" || type == "COMPARE_NOT_IN" || type == "OPERATOR_IS_NULL"
            || type == "OPERATOR_IS_NOT_NULL")
            return all(node["children"].toArray(), true);
        if (kind == "CASE") {
            QJsonArray parts{node["else_expr"]};
            for (const QJsonValue check : node["case_checks"].toArray())
                parts << check["when_expr"] << check["then_expr"];
            return all(parts, false);
        }
        return kind == "FUNCTION" && call(node);
    }

    bool call(const QJsonValue &node)
    {
        const QString name = node["function_name"].toString().toLower();
        // An aggregate of outer columns alone belongs to the outer query.
        const bool readsColumn =
            anyNode(node, [](const QJsonObject &part) { return part["class"] == "COLUMN_REF"; });
        // The result's type depends on the value of round's second argument.
        const bool typesByValue = (name == "round" || name == "trunc") && varies(node["children"][1]);
        return (isSafeAggregate(name) ? readsColumn : isSafeFunction(name)) && !typesByValue
               && !varies(node["order_bys"]) && all(node["children"].toArray(), false)
               && expression(node["filter"], false);
    }

    const NamedValues &m_varying;
    QSet<QString> m_varyingTables;
};

bool isUnsafeInPlan(const QJsonObject &node)
{
    static const QSet<QString> operators =
        wordSet("AGGREGATE_AND_GROUP_BY ANY_JOIN CHUNK_GET COMPARISON_JOIN CROSS_PRODUCT CTE_REF DELIM_GET "
                "DELIM_JOIN DEPENDENT_JOIN DISTINCT DUMMY_SCAN EXPRESSION_GET FILTER GET LIMIT "
                "MATERIALIZED_CTE ORDER_BY PROJECTION UNION");
    const QString type = node["type"].toString();
    const QString name = node["name"].toString();
    if (type.startsWith("LOGICAL_"))
        return !operators.contains(type.sliced(8)) || (type == "LOGICAL_GET" && name != "seq_scan");
    const QString kind = node["expression_class"].toString();
    return kind == "BOUND_FUNCTION" ? !isSafeFunction(name)
                                    : kind == "BOUND_AGGREGATE" && !isSafeAggregate(name);
}

} // namespace

bool hasSafeShape(const QJsonObject &select, const NamedValues &varying)
{
    return !select.isEmpty() && ShapeCheck(varying).select(select, true);
}

bool hasSafePlan(const QJsonObject &plan, const NamedValues &varying)
{
    // Whether a cast of text fails depends on which rows reach it, and text that is bound is cast where a
    // column would not be.
    const auto castsText = [&varying](const PlannedCast &cast) {
        const auto isCast = [&cast](const auto &parameter) {
            return parameter.second.kind() == Kind::Text && toText(parameter.second) == cast.constantText;
        };
        return cast.source == "VARCHAR" && cast.target != "VARCHAR"
               && (!cast.constantText || std::ranges::any_of(varying, isCast));
    };
    return !plan["error"].toBool() && !anyNode(plan, isUnsafeInPlan)
           && std::ranges::none_of(castsIn(plan), castsText);
}

} // namespace rowcall
