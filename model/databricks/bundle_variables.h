#pragma once

#include "model/data/json_object.h"

namespace rowcall {

/// Fills in a bundle's ${…} substitutions from its own files. What only Databricks knows stays as it is
/// written.
class BundleVariables
{
public:
    /// `bundle` is the whole configuration for the chosen target.
    explicit BundleVariables(const JsonObject &bundle);

    Value resolved(const Value &value);

private:
    Value resolvedText(const QString &text);
    std::optional<Value> lookUp(const QString &path);

    Value m_bundle;
    QStringList m_beingResolved;
    qint64 m_size = 0;
};

} // namespace rowcall
