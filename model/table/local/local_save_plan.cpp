#include "model/table/local/local_save_plan.h"

#include "model/data/wording.h"

namespace rowcall {
namespace {

/// Rows that set the same columns, with each column's values as one list. That makes one statement of many
/// rows.
class RowBatch
{
public:
    RowBatch(const TableEdits &edits, QList<int> columns)
        : m_edits(&edits)
        , m_columns(std::move(columns))
        , m_values(m_columns.size())
    {
    }

    const QList<int> &columns() const { return m_columns; }

    void add(const EditedCells &cells, qint64 rowId = 0)
    {
        m_ids.push_back(Value::fromCount(Type(Kind::Integer, 64), rowId));
        for (qsizetype i = 0; i < m_columns.size(); ++i)
            m_values[i].push_back(cellValue(m_edits->columns[m_columns[i]], cells[m_columns[i]]));
    }

    SaveStep insertion(const TableName &table) const
    {
        if (m_columns.isEmpty())
            return {QStringList(qsizetype(m_ids.size()), "INSERT INTO " + table.quoted() + " DEFAULT VALUES")
                        .join(";\n")};
        return {"INSERT INTO " + table.quoted() + " BY NAME\nSELECT " + selectList(), bindings()};
    }

    SaveStep update(const TableName &table) const
    {
        QStringList assignments;
        for (const int column : m_columns)
            assignments << nameOf(column) + " = edited." + nameOf(column);
        return {"UPDATE " + table.quoted() + " AS stored SET " + assignments.join(", ")
                    + "\nFROM (SELECT unnest(:ids) AS rowid, " + selectList()
                    + ") AS edited\nWHERE stored.rowid = edited.rowid",
                bindings()};
    }

private:
    QString nameOf(int column) const { return quoteName(m_edits->columns[column].name); }

    QString selectList() const
    {
        QStringList items;
        for (const int column : m_columns)
            items << "unnest(:c" + QString::number(column) + ") AS " + nameOf(column);
        return items.join(", ");
    }

    Bindings bindings() const
    {
        Bindings bindings{{"ids", Value::list(m_ids)}};
        for (qsizetype i = 0; i < m_columns.size(); ++i)
            bindings.emplace_back('c' + QString::number(m_columns[i]), Value::list(m_values[i]));
        return bindings;
    }

    const TableEdits *m_edits;
    QList<int> m_columns;
    Values m_ids;
    QList<Values> m_values;
};

QList<int> keptColumns(const TableEdits &edits, const EditedCells &cells)
{
    QList<int> columns = cells.keys();
    columns.removeIf([&edits](int column) { return edits.columns[column].dropped; });
    return columns;
}

QList<SaveStep> planColumns(const TableName &table, const TableEdits &edits)
{
    const QString alter = "ALTER TABLE " + table.quoted() + ' ';
    const QStringList storedNames = namesOf(edits.storedColumns());
    QList<SaveStep> additions;
    QList<SaveStep> changes;
    QList<SaveStep> renamings;
    QList<SaveStep> defaults;
    QList<SaveStep> fills;
    for (const EditedColumn &column : edits.columns) {
        // A name that another column is about to give up is taken in a second step.
        const bool isHeld =
            column.name != column.stored.name && storedNames.contains(column.name, Qt::CaseInsensitive);
        const QString name = quoteName(column.name);
        const QString firstName = isHeld ? quoteName(uniqueName("new_" + column.name, storedNames)) : name;
        const QString stored = quoteName(column.stored.name);
        const QString type = column.type.sqlName();
        if (column.dropped) {
            if (!column.isNew())
                changes.append({alter + "DROP COLUMN " + stored});
            continue;
        }
        if (column.isNew())
            additions.append({alter + "ADD COLUMN " + firstName + ' ' + type});
        if (!column.isNew() && column.type != column.stored.type)
            changes.append({alter + "ALTER COLUMN " + stored + " TYPE " + type + " USING TRY_CAST(" + stored
                            + " AS " + type + ')'});
        if (!column.isNew() && column.name != column.stored.name)
            changes.append({alter + "RENAME COLUMN " + stored + " TO " + firstName});
        if (isHeld)
            renamings.append({alter + "RENAME COLUMN " + firstName + " TO " + name});
        if (column.fill) {
            const Value fill = cellValue(column, column.fill);
            defaults.append({alter + "ALTER COLUMN " + name + " SET DEFAULT " + quoteString(toText(fill))});
            fills.append({"UPDATE " + table.quoted() + " SET " + name + " = :fill", {{"fill", fill}}});
        }
    }
    return additions + changes + renamings + defaults + fills;
}

} // namespace

QList<SaveStep> planLocalSave(const TableName &table, const TableEdits &edits)
{
    QList<SaveStep> steps = planColumns(table, edits);
    Values deleted;
    std::map<QList<int>, RowBatch> updates;
    for (const auto [id, row] : edits.changed.asKeyValueRange()) {
        const QList<int> columns = keptColumns(edits, row.cells);
        if (row.deleted)
            deleted.push_back(Value::integer(id));
        else if (!columns.isEmpty())
            updates.try_emplace(columns, edits, columns).first->second.add(row.cells, id);
    }
    if (!deleted.empty())
        steps.append({"DELETE FROM " + table.quoted() + " WHERE rowid IN (SELECT unnest(:ids))",
                      {{"ids", Value::list(deleted)}}});
    for (const auto &[columns, batch] : updates)
        steps << batch.update(table);

    // New rows keep their order, and a cell that was never set takes its column's default.
    QList<RowBatch> insertions;
    for (const EditedCells &row : edits.added) {
        const QList<int> columns = keptColumns(edits, row);
        if (insertions.isEmpty() || insertions.last().columns() != columns)
            insertions.emplace_back(edits, columns);
        insertions.last().add(row);
    }
    for (const RowBatch &batch : std::as_const(insertions))
        steps << batch.insertion(table);
    return steps;
}

} // namespace rowcall
