#include "model/data/parameter.h"

namespace rowcall {

QStringList keysOf(const Parameters &parameters)
{
    QStringList keys;
    for (const Parameter &parameter : parameters)
        keys << parameter.key;
    return keys;
}

} // namespace rowcall
