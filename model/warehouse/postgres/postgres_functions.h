#pragma once

#include "model/sql/script.h"

#include <QHash>

#include <functional>

namespace rowcall {

/// Learns from one connection which statements call a function that may write or leave session state.
class PostgresFunctions
{
public:
    /// `findsRows` runs a query on that connection.
    bool mayHaveEffects(const Statement &statement, const std::function<bool(const QString &sql)> &findsRows);
    void forget() { m_byCalls.clear(); }

private:
    QHash<QStringList, bool> m_byCalls;
};

} // namespace rowcall
