#include "model/platform/desktop.h"

#include <QDBusConnection>
#include <QDBusMessage>

namespace rowcall {

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
           || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void showNotification(const QString &title, const QString &body)
{
    constexpr auto service = "org.freedesktop.Notifications";
    constexpr uint replacesNone = 0;
    constexpr int defaultTimeout = -1;
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The body is markup; the title is not.
    call.setArguments({"Rowcall", replacesNone, QString(), title, body.toHtmlEscaped(), QStringList(),
                       QVariantMap(), defaultTimeout});
    QDBusConnection::sessionBus().send(call);
}

} // namespace rowcall
