#pragma once

#include "model/sql/token_span.h"

namespace rowcall {

/// An expression of markers and literals alone, such as :f * 2 or replace(:m, ',', '.'). Its value can be
/// worked out before the statement runs, and doing so has no effect.
struct Formula
{
    enum Fraction {
        Possible,
        OnlyFromMarkers, ///< Whole numbers give a whole number.
        Never,
    };

    TokenSpan span;
    Fraction fraction = Possible;
};

/// The largest formulas of a statement, in order. A marker by itself is none.
QList<Formula> formulasIn(const Statement &statement);

} // namespace rowcall
