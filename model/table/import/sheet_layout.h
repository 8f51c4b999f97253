#pragma once

#include "model/data/type.h"

#include <QByteArrayView>

namespace rowcall {

/// The separator under which the first lines are most alike.
char detectSeparator(QByteArrayView text);

/// The line that has the column names, past any title. `target` helps if it is known. Throws if it is in
/// doubt.
int detectHeaderLine(QByteArrayView text, char separator, const Fields &target);

/// `detected`, unless the header has none of it: then the file has one column, and it is part of the values.
char separatorUnderHeader(QByteArrayView text, char detected, int headerLine);

} // namespace rowcall
