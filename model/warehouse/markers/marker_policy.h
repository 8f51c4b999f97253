#pragma once

// What a value becomes at a place, or why it is refused. Text stays text wherever text will do. Elsewhere it
// becomes the number or time that it spells. Nothing is rounded, cut or guessed.

#include "model/data/error.h"
#include "model/warehouse/markers/place_finder.h"

namespace rowcall {

/// The place that a role stands for on every warehouse, if it does.
std::optional<Place> placeOfRole(const MarkerRole &role);

/// An error names `subject`, which is a marker or a formula.
Value valueAt(const Place &place, const Token &subject, const Value &value, const Reading &reading);

/// `sentence` has %1 for the value and %2 for the subject.
Error refusal(const QString &sentence, const Token &subject, const Value &value);

} // namespace rowcall
