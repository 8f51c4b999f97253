#include "app/cli/call.h"

#include "model/data/error.h"

namespace rowcall {

QVariantMap Caller::toMap() const
{
    return {{"arguments", arguments},
            {"directory", directory},
            {"terminal", hasTerminal},
            {"sql", sqlText},
            {"import", importPath}};
}

Caller Caller::fromMap(const QVariantMap &map)
{
    return {map["arguments"].toStringList(), map["directory"].toString(), map["terminal"].toBool(),
            map["sql"].toString(), map["import"].toString()};
}

int numberFrom(const QString &text, const QString &what)
{
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    if (!isNumber)
        throw Error(Tr::tr("%1 has to be a number, not “%2”.").arg(what, text));
    return number;
}

} // namespace rowcall
