#pragma once

#include "model/data/parameter.h"
#include "model/sql/script.h"

namespace rowcall {

/// An error for each string that names one of `parameters`, or a reference, as if its value were put in:
/// 'out/:shop.csv', '{{input.shop}}'. Each offers a spelling that works. Outside a loop there is no
/// input that could be meant.
QList<Error> quotedParametersIn(const Script &script, Dialect dialect, const Parameters &parameters,
                                bool hasInput);

} // namespace rowcall
