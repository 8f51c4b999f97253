#pragma once

#include "model/warehouse/markers/marker_use.h"

namespace rowcall {

/// What the SQL around a marker expects there.
struct Place
{
    enum Conversion {
        Widens,      ///< A comparison or a function makes room for the value.
        Forced,      ///< The value is converted to the type whatever its own, as for a column.
        ForcedLater, ///< Text is made from the value, and that is converted.
        Hidden,      ///< The warehouse cannot be asked, and would convert text to a type of its choice.
    };

    Type type; ///< Null if unknown, and Mixed for a number of any type.
    Conversion conversion = Widens;
    bool takesText = true;
    /// Whether the warehouse would make something of any value, as MariaDB makes 0 of 'abc'.
    bool isLoose = false;
};

struct Places
{
    QList<Place> byMarker;
    /// False if the statement failed, perhaps only for these values.
    bool areReusable = true;
};

/// All that the marker policy asks of a warehouse. Nothing that it does changes anything.
class PlaceFinder
{
public:
    virtual ~PlaceFinder() = default;

    /// A place for each of `uses`; only those of the open ones are looked at. The answer is used again for
    /// values of the same kinds and sorts.
    virtual Places placesOf(const Statement &statement, const MarkerUses &uses) = 0;
    /// Whether a place does not depend on what a text spells. Then every marker is asked about, and only
    /// once.
    virtual bool answersByType() const { return false; }
    /// The one value of a SELECT, given a value for each of its markers.
    virtual Value evaluate(const Statement &select, const Values &values) = 0;
    /// SQL that can take the place of IN (…), or of NOT IN (…), for a list without items.
    virtual QString inEmptyList(bool isNegated) const
    {
        return isNegated ? "NOT IN (SELECT NULL WHERE 1 = 0)" : "IN (SELECT NULL WHERE 1 = 0)";
    }
};

} // namespace rowcall
