#pragma once

#include "model/table/copy/copy_source.h"
#include "model/table/import/import_target.h"

namespace rowcall {

/// Which rows a copy takes, beyond what its ImportTarget says.
struct CopyRange
{
    /// If there is one, only rows from the target's highest value in that column on are read.
    QString watermark;
    QString lookBack; ///< See lookedBack().
};

struct CopyOutcome
{
    qint64 rows = 0; ///< With a watermark, those that the target did not have as they are.
    Value watermark; ///< The target's highest, afterwards.
};

/// Copies in a transaction on the target's warehouse, which the caller begins and ends, and creates the table
/// if it has no columns yet. Throws rather than change a value. `onProgress` gets the rows read so far.
CopyOutcome copyTable(CopySource &source, const CopyRange &range, const ImportTarget &target,
                      Warehouse &warehouse, Transaction &transaction,
                      const std::function<void(qint64)> &onProgress, const std::stop_token &stop);

} // namespace rowcall
