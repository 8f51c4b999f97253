#pragma once

#include "model/data/error.h"
#include "model/data/value.h"

namespace rowcall {

/// A value spelled with all its digits: ISO 8601 for dates and times, JSON for lists and structs, "NULL" for
/// NULL.
QByteArray toUtf8Text(const Value &value);
QString toText(const Value &value);

/// A value as text, or nothing for NULL.
using CellText = std::optional<QString>;
using TextRow = QList<CellText>;

CellText toCellText(const Value &value);
TextRow toTextRow(const Values &values);
/// As a JSON list, and back.
Value toTextList(const TextRow &row);
TextRow fromTextList(const Value &list);

/// The value of `type` that `text` spells. Throws rather than round, cut or guess.
Value parseValue(const QString &text, const Type &type);
Error misfitError(const QString &text, const Type &type);

/// The common type of both, or else text.
Type typeForBoth(const Type &first, const Type &second);
/// `value` in a type that typeForBoth() gave for its own.
Value converted(const Value &value, const Type &type);

} // namespace rowcall
