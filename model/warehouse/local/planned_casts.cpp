#include "model/warehouse/local/planned_casts.h"

#include <QJsonArray>

namespace rowcall {
namespace {

QString plannedTypeName(const QJsonValue &type)
{
    QString id = type["id"].toString();
    if (id != "DECIMAL")
        return id;
    return QString("DECIMAL(%1,%2)")
        .arg(type["type_info"]["width"].toInt())
        .arg(type["type_info"]["scale"].toInt());
}

void collectTexts(const QJsonValue &node, QStringList &texts)
{
    for (const QJsonValue child : node.toArray())
        collectTexts(child, texts);
    for (const QJsonValue child : node.toObject())
        collectTexts(child, texts);
    if (node["expression_class"] == "BOUND_CONSTANT" && node["value"]["type"]["id"] == "VARCHAR")
        texts << node["value"]["value"].toString();
}

void collectCasts(const QJsonValue &node, QList<PlannedCast> &casts)
{
    for (const QJsonValue child : node.toArray())
        collectCasts(child, casts);
    for (const QJsonValue child : node.toObject())
        collectCasts(child, casts);
    if (node["expression_class"] != "BOUND_CAST" || node["try_cast"].toBool())
        return;

    const QJsonValue constant = node["child"]["value"];
    PlannedCast cast{
        .source = plannedTypeName(constant.isObject() ? constant["type"] : node["child"]["return_type"]),
        .target = plannedTypeName(node["return_type"])};
    if (cast.source == "VARCHAR" && constant.isObject() && !constant["is_null"].toBool())
        cast.constantText = constant["value"].toString();
    if (node["query_location"] != node["child"]["query_location"])
        cast.ownLocation = node["query_location"].toInteger(-1);
    if (cast.source == "VARCHAR")
        collectTexts(node["child"], cast.textsInside);
    casts << cast;
}

} // namespace

bool PlannedCast::isToExactNumber() const
{
    return target.endsWith("INT") || target.endsWith("INTEGER") || target.startsWith("DECIMAL");
}

bool PlannedCast::isImplicitIn(const QByteArray &sql) const
{
    const QByteArray word = ownLocation < 0 ? QByteArray() : sql.mid(ownLocation, 5).toLower();
    return !word.startsWith("::") && word != "cast(" && word != "cast ";
}

bool hasProductOfScale(const QJsonValue &plan, int scale)
{
    bool found = plan["expression_class"] == "BOUND_FUNCTION" && plan["name"] == "*"
                 && plan["return_type"]["type_info"]["scale"].toInt() >= scale;
    for (const QJsonValue child : plan.toArray())
        found = found || hasProductOfScale(child, scale);
    for (const QJsonValue child : plan.toObject())
        found = found || hasProductOfScale(child, scale);
    return found;
}

QList<PlannedCast> castsIn(const QJsonObject &plan)
{
    QList<PlannedCast> casts;
    collectCasts(plan, casts);
    return casts;
}

} // namespace rowcall
