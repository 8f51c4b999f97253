#include "model/warehouse/warehouse.h"

#include "model/data/wording.h"

namespace rowcall {

const Value &valueOfMarker(const Token &marker, const Bindings &bindings)
{
    if (const Value *value = findValue(bindings, marker.content()))
        return *value;
    QStringList names;
    for (const auto &binding : bindings)
        names << binding.first;
    throw Error(Tr::tr("The marker %1 has no value.").arg(marker.text) + didYouMean(marker.content(), names),
                marker.position);
}

Error neverCommitted()
{
    return Error(Tr::tr("The script begins a transaction and never commits it, so it was rolled back."));
}

Error statementStopped()
{
    return Error(Tr::tr("The statement was stopped."));
}

Error hasNoPreview()
{
    return Error(Tr::tr("Only a query that is one SELECT has a preview."));
}

} // namespace rowcall
