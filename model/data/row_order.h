#pragma once

#include "model/data/row_set.h"

#include <algorithm>
#include <stop_token>

namespace rowcall {

/// Positions of rows, in the order in which they are shown.
using RowOrder = std::vector<int>;

struct SortKey
{
    int column = -1; ///< -1 for unsorted.
    Qt::SortOrder order = Qt::AscendingOrder;

    /// Clicks on a header go through ascending, descending and unsorted.
    SortKey afterClickOn(int clicked) const;
    bool operator==(const SortKey &) const = default;
};

/// The rows in which some cell holds `text`, in any letter case; with no text, all.
RowOrder rowsHolding(const RowSet &rows, const QString &text, const std::stop_token &stop = {});
/// Text sorts without regard to letter case.
void sortByColumn(RowOrder &positions, const RowSet &rows, SortKey key);

/// Sorts by what `keyOf` gives for each position, an optional. Those without come last, and equal ones keep
/// their order.
template <typename KeyOf>
void sortRows(RowOrder &positions, Qt::SortOrder order, KeyOf keyOf)
{
    using Key = typename std::invoke_result_t<KeyOf, int>::value_type;
    std::vector<std::pair<Key, int>> keyed;
    keyed.reserve(positions.size());
    RowOrder without;
    for (const int position : positions) {
        if (std::optional<Key> key = keyOf(position))
            keyed.emplace_back(std::move(*key), position);
        else
            without.push_back(position);
    }
    std::ranges::stable_sort(keyed, [order](const auto &a, const auto &b) {
        return order == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    const auto rest = std::ranges::transform(keyed, positions.begin(), &std::pair<Key, int>::second).out;
    std::ranges::copy(without, rest);
}

} // namespace rowcall
