#pragma once

#include "model/history/combined_result.h"

namespace rowcall {

/// The rows in which two results differ. Rows with equal keys are paired in their order.
struct Comparison
{
    enum Change { Changed, Added, Removed };

    /// The keys, then each other column that differs somewhere twice: as it was before, and after.
    RowSet rows;
    qsizetype keyCount = 0;
    QList<Change> changes; ///< One for each row.
    qint64 unchanged = 0;
};

/// The columns that both results have.
QStringList possibleKeys(const CombinedResult &before, const CombinedResult &after);
/// The fewest first columns that tell the rows apart, short of the outputs' numbers. Of the inputs it takes
/// just those of `loopKey`, if both results have them.
QStringList likelyKeys(const CombinedResult &before, const CombinedResult &after,
                       const QStringList &loopKey = {});
Comparison compareResults(const RowSet &before, const RowSet &after, const QStringList &keys);

} // namespace rowcall
