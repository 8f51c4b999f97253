#pragma once

#include "model/sql/script.h"

#include <QHash>

#include <functional>

namespace rowcall {

/// Learns from one connection which statements call a function that may write or leave session state,
/// by its name or through a view, a trigger, a default, a policy or another function.
class PostgresFunctions
{
public:
    /// `findsRows` runs a query on that connection.
    bool mayHaveEffects(const Statement &statement, const std::function<bool(const QString &sql)> &findsRows);
    void forget() { m_byNames.clear(); }

private:
    QHash<std::pair<QStringList, QStringList>, bool> m_byNames;
};

} // namespace rowcall
