#pragma once

#include "model/sql/script.h"

#include <QSet>

#include <functional>

namespace rowcall {

/// What has been written in one warehouse, judged from the words of the statements. In doubt, more.
struct TableChanges
{
    QSet<QString> tables; ///< In lower case, without their schemas.
    bool mayBeAnyTable = false;
    bool changesCatalog = false;

    static TableChanges everything() { return {.mayBeAnyTable = true, .changesCatalog = true}; }
    /// The statement's IDENTIFIER clauses have to be resolved.
    static TableChanges of(const Statement &statement);

    bool isEmpty() const { return tables.isEmpty() && !mayBeAnyTable && !changesCatalog; }
    bool includes(const QString &table) const { return mayBeAnyTable || tables.contains(table.toLower()); }
    TableChanges &operator|=(const TableChanges &other);
};

/// Called on the thread that has written.
using ChangeListener = std::function<void(const TableChanges &)>;

/// Collects the changes of one session until they have been committed, at the latest when the session ends.
class ChangeRecorder
{
public:
    explicit ChangeRecorder(ChangeListener listener);
    ~ChangeRecorder() { announce(); }
    Q_DISABLE_COPY_MOVE(ChangeRecorder)

    void record(const TableChanges &changes) { m_changes |= changes; }
    void announce();

private:
    ChangeListener m_listener;
    TableChanges m_changes;
};

} // namespace rowcall
