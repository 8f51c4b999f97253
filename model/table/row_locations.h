#pragma once

#include "model/table/table_edits.h"

#include <QHash>

#include <functional>

namespace rowcall {

/// An edited row is not in the table any more as it was read.
class RowConflict : public ErrorOf<RowConflict>
{
public:
    using ErrorOf::ErrorOf;
};

QString describeRow(const TextRow &row);
Error columnsChangedElsewhere();

/// Where the edited rows of a table are now. All start as lost.
struct RowLocations
{
    using Visitor = std::function<void(qint64 id, const TextRow &row)>;

    QMap<qint64, EditedRow> found;       ///< By their present id.
    QMap<qint64, EditedRow> lost;        ///< By their old id.
    QHash<qint64, TextRow> replacements; ///< What stands at the ids of the lost.

    /// Takes note of the row that has an edited row's id now.
    void compare(qint64 id, const TextRow &present);
    /// Looks for the lost rows among all that `scan` visits. It is not called if there are none.
    void seekByValue(const std::function<void(const Visitor &)> &scan);
    /// Throws a RowConflict if a row is lost.
    void refuseLost() const;
};

} // namespace rowcall
