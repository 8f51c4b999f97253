#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// What running a statement in the local warehouse may do, judged from its words. In doubt, more.
struct StatementEffect
{
    bool isQuery = false;
    bool writes = false;
    /// Two of these at once can both see no row and both insert one, without colliding.
    bool takesTurns = false;
    bool changesCatalog = false;
    bool controlsTransaction = false;
    bool leavesSessionState = false;
    bool changesWholeWarehouse = false;
    /// A rollback does not undo it.
    bool writesFiles = false;

    StatementEffect &operator|=(const StatementEffect &other);
};

StatementEffect effectOf(const Statement &statement);
StatementEffect effectOf(const Script &script);

} // namespace rowcall
