#pragma once

#include "model/workspace/item.h"

namespace rowcall {

/// The sentences that differ between jobs, queries and notebooks.
struct ItemWording
{
    QString name;
    QString create;
    QString createChoice; ///< In a list, where it leads to a dialog.
    QString rename;
    QString choose;
    QString noneChosen;
};

ItemWording wordingOf(Item::Kind kind);

} // namespace rowcall
