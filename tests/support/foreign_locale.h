#pragma once

#include <QString>

namespace rowcall::test {

/// Writes 1,5 for one and a half. The build makes it, in the folder ROWCALL_LOCALES.
constexpr auto foreignLocale = "de_DE.UTF-8";
/// 12:45 ahead of UTC, and 13:45 from late September to early April.
constexpr auto foreignTimeZone = "Pacific/Chatham";

/// Puts this process and its children into that locale and zone. To be called before the application object
/// is made.
void enterForeignLocale();

/// Sets the zone of a workspace that is not open. An empty name removes the setting.
void useTimeZone(const QString &workspaceFolder, const QString &name);

} // namespace rowcall::test
