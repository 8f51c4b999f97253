#pragma once

#include "model/data/row_set.h"
#include "model/data/value_text.h"

namespace rowcall {

/// The control rows that a partial run is for. They are known by their values, never by position.
struct RowSelection
{
    QString lookup; ///< The task whose rows are narrowed; empty for a run of everything.
    QStringList columns;
    QList<TextRow> rows;

    bool isEverything() const { return lookup.isEmpty(); }
    /// Those of the lookup's rows that agree with a selected one in the columns that both have. Throws if
    /// there are no such columns.
    RowSet pick(const RowSet &lookupRows) const;

    QString toJson() const;
    static RowSelection fromJson(const QString &json);
};

} // namespace rowcall
