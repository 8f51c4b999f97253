#pragma once

#include "model/data/value.h"

#include <QStringList>

namespace rowcall {

/// Inputs that are typed into a For each, as a grid. With one column of no name they are a plain list.
struct LiteralInputs
{
    QStringList columns{QString()};
    QList<Values> rows;

    /// Nothing if `json` is not an array that a grid can show.
    static std::optional<LiteralInputs> fromJson(const QString &json);
    QString toJson() const;

    /// What typed text means: a number, true, false or null if it spells one as JSON does, and otherwise
    /// itself. An apostrophe in front makes anything text, as in a spreadsheet.
    static Value valueOfTyped(const QString &text);
    static QString typedTextOf(const Value &value);
};

} // namespace rowcall
