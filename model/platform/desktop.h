#pragma once

#include <QString>

namespace rowcall {

/// Whether a window can be shown. It can be asked before there is an application object.
bool hasDisplay();

/// Shows plain text as a notification of the desktop. It can block, so it is not for the window's thread.
void showNotification(const QString &title, const QString &body);

} // namespace rowcall
