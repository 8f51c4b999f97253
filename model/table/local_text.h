#pragma once

#include "model/data/value_text.h"

#include <QLocale>

namespace rowcall {

/// A value's text as a person in `locale` reads and types it.
QString toLocalText(const QString &text, const Type &type, const QLocale &locale);

/// What a person in `locale` has typed or pasted for `type`, in the spelling of toText(). Text that does not
/// fit the type comes back as it is. Blank text is NULL for any type but text.
CellText fromLocalText(const QString &text, const Type &type, const QLocale &locale);

} // namespace rowcall
