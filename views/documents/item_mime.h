#pragma once

#include "views/documents/document.h"

#include <QMimeData>

namespace rowcall {

constexpr auto itemMimeType = "application/x-rowcall-item";

/// An item as it is dragged from the sidebar. An editor takes it as its id.
inline QMimeData *toMimeData(const Item &item)
{
    auto *data = new QMimeData;
    data->setData(itemMimeType, QByteArray::number(item.kind));
    data->setText(item.id);
    return data;
}

inline Item itemIn(const QMimeData &data)
{
    return {Item::Kind(data.data(itemMimeType).toInt()), data.text()};
}

} // namespace rowcall
