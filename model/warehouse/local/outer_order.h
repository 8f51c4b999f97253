#pragma once

#include "model/data/type.h"

#include <QJsonObject>

#include <optional>

namespace rowcall {

/// A query's ORDER BY, said again from outside, because a subquery's order does not last.
struct OuterOrder
{
    QStringList extraColumns;                   ///< To add at the end of the select list.
    QList<std::pair<qsizetype, QString>> terms; ///< A column's index, and the direction as SQL.

    /// Nothing if some term cannot be traced to a column. `select` is the parse tree, `output` its columns.
    static std::optional<OuterOrder> of(const QJsonObject &select, const Fields &output);
};

} // namespace rowcall
