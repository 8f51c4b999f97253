#pragma once

#include "model/data/value_text.h"

namespace rowcall {

/// The positions, in two lists of column names, of the names that both have.
struct SharedColumns
{
    SharedColumns() = default;
    SharedColumns(const QStringList &leftNames, const QStringList &rightNames);

    QList<qsizetype> left;
    QList<qsizetype> right;
};

/// A key that is equal for rows that are equal in `columns`.
QByteArray rowKey(const TextRow &row, const QList<qsizetype> &columns);

} // namespace rowcall
