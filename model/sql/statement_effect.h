#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// What running a statement may do, judged from its words. In doubt, more.
struct StatementEffect
{
    bool isQuery = false;
    bool writes = false;
    /// It writes to something other than a temporary table that it creates.
    bool outlastsSession = false;
    bool changesCatalog = false;
    bool controlsTransaction = false;
    bool leavesSessionState = false;
    bool changesWholeWarehouse = false;
    /// A rollback does not undo it.
    bool writesFiles = false;
    /// Running it again would add to those files, and not replace them.
    bool appendsToFiles = false;

    /// Why a rollback would not undo it; nothing if it would.
    QString whyItLasts() const;

    StatementEffect &operator|=(const StatementEffect &other);
};

bool createsTemporary(const Statement &statement);
bool beginsTransaction(const Statement &statement);
/// Going back to a savepoint does not.
bool endsTransaction(const Statement &statement);

StatementEffect effectOf(const Statement &statement);
StatementEffect effectOf(const Script &script);

/// Whether it is a query that could stand in a FROM clause, with no write inside.
bool isPlainQuery(const Statement &statement);
/// Whether it is one such query.
bool isPlainQuery(const Script &script);
/// The parts, with their quotes, of the name of the one table that a SELECT reads; else nothing.
QStringList soleTableByWords(const Statement &select);

} // namespace rowcall
