#pragma once

#include "model/sql/formulas.h"
#include "model/warehouse/markers/marker_policy.h"

namespace rowcall {

/// Holds the result of a formula to the rules for a marker at the same place.
class FormulaGuard
{
public:
    /// Nothing if no result could be rounded there. `values` are those that the uses are bound with.
    static std::optional<FormulaGuard> of(const Statement &statement, const Formula &formula,
                                          const MarkerUses &uses, const Values &values,
                                          PlaceFinder &warehouse);

    /// Throws if the result for these values of the statement's markers is refused.
    void check(const Values &values, PlaceFinder &warehouse);

    QStringList markerNames() const;

private:
    Token m_subject;
    Statement m_select;
    Formula::Fraction m_fraction = Formula::Possible;
    QList<qsizetype> m_markers; ///< Their numbers in the statement.
    Place m_place;
    Values m_lastAccepted;
};

} // namespace rowcall
