#pragma once

#include "model/table/delimited_text.h"

#include <array>

namespace rowcall {

/// Whether the row's first filled cell is a word such as Total. Allocates nothing.
bool isLabelledAsTotal(const RawRow &row);

/// Adds up each column under both decimal marks, to tell a totals row from data.
class ColumnSums
{
public:
    void add(const RawRow &row);
    /// Whether `row` has the sum of a column. One is enough, as the others may be averages.
    bool appearIn(const RawRow &row) const;

private:
    std::vector<std::array<std::optional<double>, 2>> m_sums;
};

} // namespace rowcall
