#include "model/sql/lasting_write.h"

#include "model/sql/statement_effect.h"

namespace rowcall {

bool writesBeyondSession(const Statement &statement)
{
    const qsizetype kind = statement.startsWith({"create", "or", "replace"}) ? 3 : 1;
    const bool createsTemporary =
        statement.at(0).is("create") && statement.at(kind).isOneOf({"temp", "temporary"});
    return !createsTemporary && effectOf(statement).writes;
}

} // namespace rowcall
