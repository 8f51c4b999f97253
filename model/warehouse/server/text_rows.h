#pragma once

#include "model/data/row_set.h"

namespace rowcall {

/// Collects a server's rows from the text of their cells. A column with a value that Rowcall's type cannot
/// hold, such as a decimal NaN, becomes text.
class TextRows
{
public:
    /// Gives the value of a type that a text spells, or nothing.
    using Parser = std::optional<Value> (*)(QByteArrayView text, const Type &type);

    /// Repeated and empty names are made unique.
    TextRows(const Fields &columns, Parser parse);

    /// The next cell, row by row. A null view is NULL. Throws past the limits of a task's output.
    void add(QByteArrayView text);
    qsizetype rowCount() const { return m_rows.rowCount(); }
    /// The rows so far. It goes on with none.
    RowSet take();

private:
    void turnToText(qsizetype column);

    RowSet m_rows;
    Values m_cells;
    Parser m_parse;
};

/// `rows` with each Mixed column as a decimal, if one holds all its numbers.
RowSet withSettledNumbers(const RowSet &rows);

} // namespace rowcall
