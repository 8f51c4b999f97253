#pragma once

#include "model/data/value.h"
#include "model/sql/script.h"

#include <QMap>

namespace rowcall {

namespace duck {
class Connection;
}

/// One occurrence of a marker, with its value.
struct MarkerUse
{
    Value value;
    /// For text that spells a number or a date, what it spells. For NULL text, a NULL of no type.
    std::optional<Value> reading;

    /// Whether DuckDB, left to cast the text itself, could round it or drop its time of day.
    bool mayLoseDigits() const;
};

/// By token index.
using MarkerUses = QMap<qsizetype, MarkerUse>;

/// What the SQL around a marker asks of a text value.
struct MarkerContext
{
    bool wantsReading = false;
    /// The value is cast to this type whatever its own, so it has to fit.
    std::optional<Type> forcedType;
    /// It is text made from the value that gets cast, so the marker itself stays text.
    bool staysText = false;
};

struct MarkerContexts
{
    QMap<qsizetype, MarkerContext> byToken;
    /// False if the statement failed to bind, perhaps only for these values.
    bool reusable = false;
};

/// Finds the context of each use that has a reading, by asking DuckDB to plan variants of the statement.
/// Nothing is run.
MarkerContexts findMarkerContexts(duck::Connection &connection, const Statement &statement,
                                  const MarkerUses &uses);

} // namespace rowcall
