#pragma once

#include "model/data/value.h"

#include <optional>

namespace rowcall {

/// Ten to the power of `exponent`, which is at most Type::maxDigits.
Int128 powerOfTen(int exponent);

/// Whether `text` spells a number: a sign, digits, a point and an exponent, with spaces around.
bool spellsNumber(QByteArrayView text);

/// The integer or decimal that `text` spells, or nothing if it spells none or needs more than 38 digits.
std::optional<Value> parseExactNumber(QByteArrayView text);

/// An exact `number` in the exact `type`, or nothing if that would round or overflow.
std::optional<Value> fitNumber(const Value &number, const Type &type);

/// Whether an exact `number` has no more than that many digits, leaving out zeros at its start and at the end
/// of its fraction.
bool hasAtMostDigits(const Value &number, int digits);

QByteArray exactNumberText(Int128 count, int scale);
/// The shortest text that reads back as the same float or double.
QByteArray realText(double value, int bits);

} // namespace rowcall
