#include "model/job/substitutions.h"

#include "model/data/value_text.h"

namespace rowcall {

const QRegularExpression &substitutionPattern()
{
    static const QRegularExpression pattern(
        R"(\$\{((?:var|variables|bundle|workspace|resources|artifacts)\.[\w.\[\]-]+)\})");
    return pattern;
}

QStringList substitutionsIn(const Value &value)
{
    QStringList found;
    for (const QRegularExpressionMatch &match : substitutionPattern().globalMatch(toText(value)))
        found << match.captured();
    found.removeDuplicates();
    return found;
}

} // namespace rowcall
