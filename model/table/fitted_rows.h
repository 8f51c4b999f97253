#pragma once

#include "model/table/row_stream.h"

namespace rowcall {

/// `rows` in the names and types of the columns among `stored` that they are called after. Throws for a
/// column that is not there, and while reading for a value that would not stay the same.
RowStream fittedTo(const Fields &stored, const RowStream &rows);

} // namespace rowcall
