#pragma once

#include "model/data/value_text.h"

#include <QMap>

namespace rowcall {

/// A column as the table has it, as it is to be, or both.
struct EditedColumn
{
    QString name;
    Type type;
    Field stored; ///< Has no name if the column is new.
    bool dropped = false;
    CellText fill; ///< A new column's default, which the rows that exist get too.

    /// A server's number without a fixed scale is Mixed. It is shown and typed as a decimal without a width.
    Type shownType() const { return type.kind() == Kind::Mixed ? Type(Kind::Decimal) : type; }
    bool isNew() const { return stored.name.isEmpty(); }
    bool isChanged() const { return dropped || name != stored.name || type != stored.type; }

    bool operator==(const EditedColumn &) const = default;
};

/// By column index. Cells are kept as typed, so that one that does not fit is not lost.
using EditedCells = QMap<int, CellText>;

struct EditedRow
{
    TextRow original; ///< To tell whether someone else has changed the row.
    EditedCells cells;
    bool deleted = false;

    bool operator==(const EditedRow &) const = default;
};

/// Changes to one table that are not saved yet, as a plain value. Columns keep their index: new ones are
/// added at the end, and dropped ones only marked.
struct TableEdits
{
    QList<EditedColumn> columns;
    QMap<qint64, EditedRow> changed; ///< By row id.
    QList<EditedCells> added;

    static TableEdits none(const Fields &columns);

    Fields storedColumns() const;
    qsizetype changeCount() const;
    bool isEmpty() const;

    /// A cell of a stored row as it would be after saving.
    CellText cellOf(const EditedRow &row, int column) const;
    /// Forgets the edit if it brings back what is stored.
    void setCell(qint64 rowId, const TextRow &original, int column, const CellText &text);
    void setDeleted(qint64 rowId, const TextRow &original, bool deleted);

    /// Why a column cannot have `name`; nothing if it can. `column` is -1 for a new one.
    QString nameObjection(const QString &name, int column) const;
    void addColumn(const QString &name, const Type &type, const CellText &fill);

    QString toJson() const;
    static TableEdits fromJson(const QString &json);

    bool operator==(const TableEdits &) const = default;
};

/// The types that can be chosen for a column, each with its words.
QList<Field> choosableTypes();

} // namespace rowcall
