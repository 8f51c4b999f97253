#pragma once

#include "model/sql/stored_values.h"

namespace rowcall {

/// What a marker is compared or combined with, as far as a statement's words show it.
struct Counterpart
{
    std::optional<ColumnMention> column;
    bool isNumber = false; ///< Such as 1000, n * 2 or count(*).
};

Counterpart counterpartOf(const Statement &statement, qsizetype marker);

} // namespace rowcall
