#pragma once

#include <QJsonObject>
#include <QList>

#include <optional>

namespace rowcall {

/// A cast that DuckDB has put into a plan. Types are named as in SQL.
struct PlannedCast
{
    QString source;
    QString target;
    std::optional<QString> constantText; ///< Set if what is cast is a string literal.
    bool isImplicit = false;
    QStringList textsInside; ///< The string literals in what is cast, if that is text.

    bool isToExactNumber() const;
};

/// The casts that can fail or round in the answer of json_serialize_plan.
QList<PlannedCast> castsIn(const QJsonObject &plan);

} // namespace rowcall
