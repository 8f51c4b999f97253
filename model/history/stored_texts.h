#pragma once

#include <QStringList>

namespace rowcall {

/// A list of names as one cell of the history: a JSON array, or nothing for an empty list.
QString textsToCell(const QStringList &texts);
QStringList textsFromCell(const QString &cell);

} // namespace rowcall
