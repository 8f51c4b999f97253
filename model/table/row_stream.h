#pragma once

#include "model/data/row_set.h"

#include <functional>
#include <stop_token>

namespace rowcall {

using RowSink = std::function<void(const RowSet &)>;

/// Any number of rows, handed over a page at a time on whichever thread reads them.
struct RowStream
{
    Fields columns;
    std::function<void(const RowSink &, const std::stop_token &)> read;

    static RowStream of(const RowSet &rows)
    {
        return {rows.columns(), [rows](const RowSink &sink, const std::stop_token &) { sink(rows); }};
    }
};

} // namespace rowcall
