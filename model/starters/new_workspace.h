#pragma once

#include <QString>

namespace rowcall {

enum class WorkspaceContent { Empty, Tutorial };

constexpr auto tutorialJobKey = "segment_analysis";

/// Makes `folder` a workspace. Throws rather than overwrite anything.
void createWorkspace(const QString &folder, WorkspaceContent content);

/// The tutorial workspace among the user's application data; created if it is not there.
QString ensureTutorialWorkspace();

} // namespace rowcall
