#pragma once

#include "model/warehouse/markers/formula_guard.h"
#include "model/warehouse/markers/marker_lists.h"

#include <QHash>

namespace rowcall {

/// Gives each marker of a statement its value by the policy, for any warehouse. It remembers the places that
/// it has asked for, so a loop asks once.
class MarkerResolver
{
public:
    ResolvedStatement resolve(const Statement &statement, const NamedValues &bindings,
                              PlaceFinder &warehouse);

    /// Drops what it has learned about statements, for when tables may have changed.
    void forget() { m_known.clear(); }

private:
    /// What holds for all values of the same kinds and sorts.
    struct Findings
    {
        Places places;
        std::optional<QList<FormulaGuard>> guards;
        QStringList checkedMarkers;
    };

    struct Knowledge
    {
        Statement written;
        Statement statement; ///< With brackets around each list.
        QList<MarkerRole> roles;
        QList<bool> followsBareIn;
        QList<Formula> formulas;
        QHash<QString, Findings> findings;
    };

    Knowledge &knowledgeOf(const Statement &statement);
    static MarkerUses usesOf(const Knowledge &known, const NamedValues &bindings, bool asksAboutAll,
                             QMap<qsizetype, Values> &lists);
    static void addGuards(Findings &findings, const Knowledge &known, const MarkerUses &uses,
                          const Values &values, PlaceFinder &warehouse);

    QList<Knowledge> m_known;
};

} // namespace rowcall
