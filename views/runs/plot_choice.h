#pragma once

#include "model/history/combined_result.h"

namespace rowcall {

/// What to plot, and how.
struct PlotChoice
{
    enum Style { Bar, Line, Scatter };

    Style style = Bar;
    int x = 0;
    int y = -1; ///< -1 if no column has numbers.

    /// The first output that is a number, over the first input that varies: as bars over text, a line over
    /// time, and points over numbers.
    static PlotChoice firstFor(const CombinedResult &result);
};

} // namespace rowcall
