#include "tests/support/foreign_locale.h"
#include "tests/support/window/driver.h"

#include <QComboBox>

namespace rowcall::test {

/// What the window does about the settings and files of its workspace.
class SettingsTest : public QObject
{
    Q_OBJECT

    static void waitForZone(Driver &driver, const QString &zone)
    {
        const auto isInEffect = [&] {
            return driver.window().project() && driver.sql("SELECT current_setting('TimeZone')") == zone;
        };
        driver.waitUntil(isInEffect, zone);
    }

private slots:
    void anOldWorkspaceIsOfferedTheComputersZone()
    {
        Sandbox box;
        useTimeZone(box.folder(), {});
        Driver driver(box);
        driver.menu({"File", "Settings"});
        QCOMPARE(driver.find<QComboBox>("Time zone of this workspace").currentText(), "UTC");
        driver.click("Use this computer’s zone, Pacific/Chatham");
        waitForZone(driver, foreignTimeZone);
        QCOMPARE(driver.find<QComboBox>("Time zone of this workspace").currentText(), foreignTimeZone);
    }

    void aZoneIsTypedAndChecked()
    {
        Sandbox box;
        Driver driver(box);
        driver.menu({"File", "Settings"});
        const auto set = [&driver](const QString &zone) {
            driver.click(driver.find<QComboBox>("Time zone of this workspace"), {20, 10});
            driver.press("Ctrl+A");
            driver.type(zone);
            if (QApplication::activePopupWidget())
                driver.press("Escape");
            driver.click("Set zone");
        };
        set("Asia/Tokio");
        driver.waitForText("Did you mean Asia/Tokyo?");
        set("Asia/Tokyo");
        waitForZone(driver, "Asia/Tokyo");
    }

    void aRunKeepsItsZoneWhenTheFileChanges()
    {
        Sandbox box;
        box.save({.tasks = {box.sqlTask("wait", endlessIf("true"))}});
        Driver driver(box);
        driver.project().workspace().engine().start("job", {});
        useTimeZone(box.folder(), "Asia/Tokyo");
        driver.click("Stay");
        driver.waitForText("Rowcall works in Pacific/Chatham until");
        QCOMPARE(driver.sql("SELECT current_setting('TimeZone')"), foreignTimeZone);
    }

    void aDamagedCatalogIsNamed()
    {
        Sandbox box(WorkspaceContent::Tutorial);
        box.write("data/x.duckdb", "");
        Driver driver(box);
        driver.waitForText("data/x.duckdb cannot be opened");
        QVERIFY(driver.sidebarRow("workspace").isValid());
    }

    void aRenamedFolderIsReported()
    {
        const QTemporaryDir elsewhere;
        Sandbox box;
        Driver driver(box);
        // The window looks once more just after it has been shown.
        QTest::qWait(400);
        QVERIFY(QDir().rename(box.folder(), elsewhere.filePath("moved")));
        driver.waitForText("to " + elsewhere.filePath("moved") + " while it was open");
    }
};

ROWCALL_SUITE(SettingsTest)

} // namespace rowcall::test

#include "settings_test.moc"
