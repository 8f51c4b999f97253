#pragma once

#include "model/warehouse/session.h"

#include <QSet>

namespace rowcall {

/// Follows the statements that an attempt has committed one by one, to tell whether a second attempt would
/// add rows twice. It would not to a table that the attempt first clears, or looks into.
class AppendedRows
{
public:
    void note(const Statement &statement, const Bindings &bindings);
    /// For rows that went in by another statement than INSERT.
    void noteAppend(const QString &table);
    /// The first table that would get rows twice, if there is one.
    const QString &table() const { return m_table; }

private:
    QSet<QString> m_replaced;
    QString m_table;
};

/// That table, or a file that was appended to, for a script that has failed at `position`. With no position,
/// any of its statements may have run.
QString appendedBeforeFailure(const Script &script, const Bindings &bindings, qsizetype position,
                              bool hasTransactions);

} // namespace rowcall
