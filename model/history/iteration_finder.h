#pragma once

#include "model/data/row_index.h"
#include "model/history/records.h"

#include <functional>

namespace rowcall {

class History;

/// Finds the iterations of a loop that rows of its control table have become. A row is known by the loop's
/// key, or without one by all the columns that the table and the inputs share.
class IterationFinder
{
public:
    using StatusAt = std::function<std::optional<Status>(int index)>;

    /// Reads all the inputs. `columns` are the control table's.
    IterationFinder(History &history, const StoredRows &inputs, const QStringList &columns,
                    const QStringList &key, const std::stop_token &stop = {});

    /// Of the iterations that match `row`, the status that most needs a look. Nothing if there are none.
    std::optional<Status> statusOf(const TextRow &row, const StatusAt &statusAt) const;

private:
    SharedColumns m_shared;
    RowIndex m_index;
};

} // namespace rowcall
