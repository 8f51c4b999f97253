#include "tests/support/servers.h"
#include "tests/support/window/driver.h"

#include <QDBusConnection>

namespace rowcall::test {

/// Stands in for the desktop, on a message bus of the test's own.
class FakeDesktop : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList shown;

public slots:
    uint Notify(const QString &, uint, const QString &, const QString &title, const QString &body,
                const QStringList &, const QVariantMap &, int)
    {
        shown << title + '|' + body;
        return 1;
    }
};

class NotificationTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyALongRunInTheBackgroundIsAnnounced()
    {
        Sandbox box;
        const PrivateBus bus;
        FakeDesktop desktop;
        QDBusConnection connection = QDBusConnection::connectToBus(bus.address(), "desktop");
        QVERIFY(connection.registerObject("/org/freedesktop/Notifications", &desktop,
                                          QDBusConnection::ExportAllSlots));
        QVERIFY(connection.registerService("org.freedesktop.Notifications"));

        RunRecord run = box.run(box.loopJob("SELECT range AS n FROM range(2)", "SELECT :n"));
        Driver ui(box);
        const auto endAfter = [&](qint64 seconds) {
            run.summary.status.duration = seconds * 1'000'000;
            emit ui.project().workspace().history().runChanged(run);
        };
        endAfter(20);
        QWidget otherProgram;
        otherProgram.show();
        otherProgram.activateWindow();
        QTRY_VERIFY(!ui.window().isActiveWindow());
        endAfter(1);
        endAfter(30);
        QTRY_COMPARE(desktop.shown, QStringList{"job: Succeeded|Run 1 took 30.0 s.\nloop: 2 succeeded"});
    }
};

ROWCALL_SUITE(NotificationTest)

} // namespace rowcall::test

#include "notification_test.moc"
