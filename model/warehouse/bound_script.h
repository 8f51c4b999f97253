#pragma once

#include "model/sql/statement_effect.h"
#include "model/warehouse/session.h"

namespace rowcall {

/// A script with those of its values that are known before it runs.
struct BoundScript
{
    Script script;
    Bindings bindings;
};

inline StatementEffect effectOf(const QList<BoundScript> &scripts)
{
    StatementEffect effect;
    for (const BoundScript &bound : scripts)
        effect |= effectOf(bound.script);
    return effect;
}

} // namespace rowcall
