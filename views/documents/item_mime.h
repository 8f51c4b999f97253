#pragma once

#include "views/documents/document.h"

#include <QMimeData>

namespace rowcall {

constexpr auto itemMimeType = "application/x-rowcall-item";

/// An item as it is dragged from the sidebar. An editor takes it as `text`.
inline QMimeData *toMimeData(const Item &item, const QString &text)
{
    auto *data = new QMimeData;
    data->setData(itemMimeType, QByteArray::number(item.kind) + ' ' + item.id.toUtf8());
    data->setText(text);
    return data;
}

inline Item itemIn(const QMimeData &data)
{
    const QString content = QString::fromUtf8(data.data(itemMimeType));
    return {Item::Kind(content.section(' ', 0, 0).toInt()), content.section(' ', 1)};
}

} // namespace rowcall
