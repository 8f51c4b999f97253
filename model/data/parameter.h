#pragma once

#include <QStringList>

namespace rowcall {

/// The value may hold {{references}}.
struct Parameter
{
    QString key;
    QString value;

    bool operator==(const Parameter &) const = default;
};

using Parameters = QList<Parameter>;

QStringList keysOf(const Parameters &parameters);

} // namespace rowcall
