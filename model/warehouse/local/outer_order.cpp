#include "model/warehouse/local/outer_order.h"

#include "model/sql/names.h"

#include <QJsonArray>

namespace rowcall {
namespace {

QJsonValue withoutPlaces(const QJsonValue &node)
{
    if (node.isArray()) {
        QJsonArray items;
        for (const QJsonValue item : node.toArray())
            items << withoutPlaces(item);
        return items;
    }
    if (!node.isObject())
        return node;
    QJsonObject object = node.toObject();
    object.remove("query_location");
    object.remove("alias");
    for (QJsonValueRef member : object)
        member = withoutPlaces(member);
    return object;
}

/// -1 if no output column is what `term` means.
qsizetype outputColumnOf(const QJsonValue &term, const QJsonArray &items, const QStringList &names)
{
    if (term["class"] == "CONSTANT")
        return term["value"]["value"].toInteger() - 1;
    const QJsonArray parts = term["column_names"].toArray();
    if (parts.size() == 1 && names.contains(parts[0].toString().toLower()))
        return names.indexOf(parts[0].toString().toLower());
    const bool hasStar =
        items.size() != names.size() || std::ranges::any_of(items.toVariantList(), [](const QVariant &item) {
            return item.toMap().value("class") == "STAR";
        });
    for (qsizetype i = 0; !hasStar && i < items.size(); ++i) {
        if (withoutPlaces(items[i]) == withoutPlaces(term))
            return i;
    }
    return -1;
}

} // namespace

std::optional<OuterOrder> OuterOrder::of(const QJsonObject &select, const Fields &output)
{
    QStringList names;
    for (const Field &column : output)
        names << column.name.toLower();
    OuterOrder order;
    bool takesExtraColumns = select["aggregate_handling"] != "FORCE_AGGREGATES";
    for (const QJsonValue modifier : select["modifiers"].toArray()) {
        takesExtraColumns &= modifier["type"] != "DISTINCT_MODIFIER";
        for (const QJsonValue term : modifier["orders"].toArray()) {
            const QJsonValue expression = term["expression"];
            const QStringList parts = expression["column_names"].toVariant().toStringList();
            // A name that the output has twice is numbered there.
            if (parts.size() == 1 && names.contains(parts.first().toLower() + "_2"))
                return std::nullopt;
            qsizetype column = outputColumnOf(expression, select["select_list"].toArray(), names);
            if (column < 0 && (parts.isEmpty() || !takesExtraColumns))
                return std::nullopt;
            if (column < 0) {
                column = output.size() + order.extraColumns.size();
                order.extraColumns << quoteName(parts) + " AS rowcall_order_" + QString::number(column);
            }
            const QString direction = term["type"] == "DESCENDING"  ? "DESC"
                                      : term["type"] == "ASCENDING" ? "ASC"
                                                                    : "";
            const QString nulls = term["null_order"].toString();
            order.terms.append({column, nulls.startsWith("NULLS")
                                            ? direction + ' ' + QString(nulls).replace('_', ' ')
                                            : direction});
        }
    }
    return order;
}

} // namespace rowcall
