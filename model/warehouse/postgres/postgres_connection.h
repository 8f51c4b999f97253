#pragma once

#include "model/warehouse/server/server_settings.h"

namespace rowcall {

ServerKind postgresKind();

/// The index of the parameter that PostgreSQL could find no type for, as in `:name IS NULL`, if that is the
/// error; else -1.
qsizetype untypedParameterIn(const ServerError &error);

/// What makes a PostgreSQL session spell its values as Rowcall reads them.
QString postgresSessionSettings(const QTimeZone &zone);

} // namespace rowcall
