#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// What the words around one occurrence of a marker show, for a warehouse whose plan Rowcall cannot read.
struct MarkerRole
{
    enum Use {
        Cast,       ///< The user says which type it is to have.
        Arithmetic, ///< It can only be a number.
        RowCount,
        Stored, ///< As it is, into a column.
        Other,
    };

    Use use = Other;
    /// The markers that it is put in order with, as by <, BETWEEN or greatest, if nothing else takes part.
    Tokens rivals;
};

/// One for each marker of the statement, in order.
QList<MarkerRole> markerRolesIn(const Statement &statement);

} // namespace rowcall
