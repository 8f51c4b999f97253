#pragma once

#include "model/warehouse/markers/place_finder.h"

#include <QMap>
#include <QSet>

namespace rowcall {

/// A statement with the value of each of its markers, in order.
struct ResolvedStatement
{
    Statement statement;
    Values values;
    /// The indexes of the values that are items of a list.
    QSet<qsizetype> listItems;
    /// The markers whose values were checked even though they are plain.
    QStringList checkedMarkers;
};

/// With IN (:list) for each IN :list.
Statement withBracketedLists(const Statement &statement);

/// The items that a value stands for in its role, if it is a list or a JSON array after IN. `isBare` says
/// that the user wrote no brackets, so that nothing else will do.
std::optional<Values> itemsAfterIn(const Statement &statement, const MarkerRole &role, bool isBare,
                                   const Value &value);

/// The item whose place, once found, serves for all of them.
Value mostDelicateOf(const Values &items);

/// Gives each item its own marker. `lists` are by the marker's number.
ResolvedStatement withListsWrittenOut(const Statement &statement, const Values &values,
                                      const QMap<qsizetype, Values> &lists, const PlaceFinder &warehouse);

} // namespace rowcall
