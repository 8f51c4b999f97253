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

/// That table, for a script whose statements commit by themselves or as it says, and which has failed at
/// `position`. With no position, any of them may have run.
QString tableAppendedBefore(const Script &script, const Bindings &bindings, qsizetype position);

} // namespace rowcall
