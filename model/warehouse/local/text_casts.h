#pragma once

#include "model/warehouse/local/marker_binder.h"

namespace rowcall {

/// Throws if one of the statement's text values would be cast to a number, date or boolean that it does not
/// spell. The statement, bound with literals, is only planned.
void checkTextCasts(duck::Connection &connection, const BoundStatement &statement);

} // namespace rowcall
