#include "model/warehouse/sql_analyzer.h"

namespace rowcall {

Error hasNoPreview()
{
    return Error(Tr::tr("Only a query that is one SELECT has a preview."));
}

} // namespace rowcall
