#pragma once

#include "model/data/value.h"

#include <QRegularExpression>

namespace rowcall {

/// Matches a Databricks bundle's ${var.name} and the like, and captures what is between the braces.
const QRegularExpression &substitutionPattern();

/// The substitutions anywhere in `value` that a bundle would fill in, each once.
QStringList substitutionsIn(const Value &value);

} // namespace rowcall
