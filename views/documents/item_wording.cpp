#include "views/documents/item_wording.h"

#include "model/data/error.h"

namespace rowcall {

ItemWording wordingOf(Item::Kind kind)
{
    if (kind == Item::Job)
        return {Tr::tr("Job"),        Tr::tr("New job"),      Tr::tr("New job…"),
                Tr::tr("Rename job"), Tr::tr("Choose a job"), Tr::tr("no job chosen")};
    if (kind == Item::Query)
        return {Tr::tr("Query"),        Tr::tr("New query"),      Tr::tr("New query…"),
                Tr::tr("Rename query"), Tr::tr("Choose a query"), Tr::tr("no query chosen")};
    return {Tr::tr("Notebook"),        Tr::tr("New notebook"),      Tr::tr("New notebook…"),
            Tr::tr("Rename notebook"), Tr::tr("Choose a notebook"), Tr::tr("no notebook chosen")};
}

} // namespace rowcall
