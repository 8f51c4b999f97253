#pragma once

#include "model/warehouse/markers/place_finder.h"

namespace rowcall {

namespace duck {
class Connection;
}

/// Finds places by having DuckDB plan variants of a statement.
class LocalPlaces final : public PlaceFinder
{
public:
    explicit LocalPlaces(duck::Connection &connection);

    Places placesOf(const Statement &statement, const MarkerUses &uses) override;
    Value evaluate(const Statement &select, const Values &values) override;

private:
    duck::Connection &m_connection;
};

/// The SQL for a parameter that is bound to `value`.
QString parameterSql(const QString &name, const Value &value);

} // namespace rowcall
