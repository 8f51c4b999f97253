#pragma once

#include "model/warehouse/odbc/connection_string.h"
#include "model/warehouse/server/server_settings.h"

/// An ODBC warehouse's secret fills the attributes that one of its settings names, or else PWD. For one
/// attribute it is the value; for several it is "name=value;name=value".
namespace rowcall::odbc {

constexpr auto connectionKey = "connection";
constexpr auto secretAttributesKey = "secret_attributes";

/// These three are as in ServerKind.
QString secretLabel(const ServerSettings &settings);
QString takeInlineSecret(ServerSettings &settings);
QString gatherSecret(ServerSettings &settings, const QString &typed);

/// The attributes that `secret` stands for. Throws if it is not of the form that they need.
ConnectionString secretAttributes(const ServerSettings &settings, const QString &secret);

} // namespace rowcall::odbc
