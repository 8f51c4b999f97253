#pragma once

#include "model/data/value.h"

#include <QJsonObject>

namespace rowcall {

/// Whether a SELECT keeps its meaning when the parameters in `varying` become columns of an outer query.
/// `select` is its parse tree.
bool hasSafeShape(const QJsonObject &select, const NamedValues &varying);

/// Whether a plan, in which views and macros are expanded, uses only what gives the same for every input row
/// as it would alone. The plan has the values of `varying` as literals.
bool hasSafePlan(const QJsonObject &plan, const NamedValues &varying);

} // namespace rowcall
