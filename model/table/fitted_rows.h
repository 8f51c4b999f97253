#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/catalog.h"

namespace rowcall {

/// `rows` in the names and types of the columns among `stored` that they are called after. Throws for a
/// column that is not there, and while reading for a value that would not stay the same.
RowStream fittedTo(const Fields &stored, const RowStream &rows);

/// What Rowcall's type does not say is checked against a server column's own: the places of a number, and
/// those of a second.
void refuseRounding(const Value &value, const CatalogColumn &column);
/// The same for each cell whose column is among `declared`.
void refuseRounding(const RowSet &rows, const QList<CatalogColumn> &declared);

} // namespace rowcall
