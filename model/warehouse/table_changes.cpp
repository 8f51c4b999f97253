#include "model/warehouse/table_changes.h"

#include "model/sql/statement_effect.h"
#include "model/sql/table_use.h"

namespace rowcall {

TableChanges TableChanges::of(const Statement &statement)
{
    const StatementEffect effect = effectOf(statement);
    if (!effect.outlastsSession)
        return {};
    TableChanges changes{.changesCatalog = effect.changesCatalog};
    for (const WrittenTable &table : tableUseOf(statement).written)
        changes.tables.insert(table.name);
    // ALTER and DROP can reach tables that they do not name, as through a new name or CASCADE.
    changes.mayBeAnyTable = changes.tables.isEmpty() || statement.at(0).isOneOf({"alter", "drop"});
    return changes;
}

TableChanges &TableChanges::operator|=(const TableChanges &other)
{
    tables += other.tables;
    mayBeAnyTable |= other.mayBeAnyTable;
    changesCatalog |= other.changesCatalog;
    return *this;
}

ChangeRecorder::ChangeRecorder(ChangeListener listener)
    : m_listener(std::move(listener))
{
}

void ChangeRecorder::announce()
{
    if (m_listener && !m_changes.isEmpty())
        m_listener(std::exchange(m_changes, {}));
}

} // namespace rowcall
