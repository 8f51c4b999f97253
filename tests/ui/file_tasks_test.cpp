#include "tests/support/suite.h"
#include "tests/support/window/driver.h"

#include <QLineEdit>

namespace rowcall::test {

/// List files and Load file, built by hand.
class FileTasksTest : public QObject
{
    Q_OBJECT

    static void dropOnCanvas(Driver &ui, const QString &path)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        ui.drop(*ui.canvas().viewport(), {200, 120}, data);
    }

private slots:
    void aDroppedFolderBecomesAJobThatLoadsItsFiles()
    {
        Sandbox box;
        box.save({});
        box.write("deliveries/a.csv", "item,price\nski,5\nboot,7\nTotal,12\n");
        box.write("deliveries/b.csv", "item,price\npole,cheap\n");
        Driver ui(box);
        dropOnCanvas(ui, box.folder() + "/deliveries");
        QTRY_COMPARE(ui.cells("Files found", {0}), "deliveries/a.csv;deliveries/b.csv");
        ui.menu({"Job", "Add task", "For each"});
        QTRY_COMPARE(ui.cells("Lookup result", {1, 4}), "a.csv,Not run yet;b.csv,Not run yet");
        ui.menu({"Job", "Add task", "Load file"});
        ui.click("Leave out totals");
        QTRY_COMPARE(ui.cells("Preview"), "ski,5;boot,7");
        QCOMPARE(ui.job().task("load")->text("totals"), "skip");
        ui.clickCell("Lookup result", 1, 0);
        QTRY_COMPARE(ui.cells("Preview"), "pole,cheap");

        ui.clickCell("Lookup result", 0, 0);
        ui.click("Run selected");
        ui.waitForText("Succeeded");
        QCOMPARE(ui.sql("FROM deliveries"), "ski,5,deliveries/a.csv;boot,7,deliveries/a.csv");
        ui.press("Ctrl+1");
        QTRY_COMPARE(ui.cells("Lookup result", {4}), "Succeeded;Not in last run");
        ui.clickCell("Lookup result", 1, 0);
        ui.waitForText("Line 2, column price: “cheap” does not fit");
    }

    void buildsTheDropFolderJobInAnEmptyWorkspace()
    {
        Sandbox box;
        box.write("inbox/a.csv", "item,price\nski,5\n");
        box.write("inbox/b.csv", "item,price\npole,2\nboot,-7\n");
        Driver ui(box);
        const auto addStep = [&ui](const QString &type, const QString &name, const QString &sql) {
            ui.menu({"Job", "Add step", type});
            ui.choose("Query", "New query…");
            ui.fill("Name", name);
            ui.click("Create");
            ui.waitForText(name);
            ui.type(sql);
            ui.press("Alt+Left");
            ui.clickTask(name);
        };
        ui.click("New job");
        ui.fill("Name", "job");
        ui.click("Create");
        dropOnCanvas(ui, box.folder() + "/inbox");
        ui.menu({"Job", "Add task", "For each"});
        ui.waitForText("Use path as the key");
        ui.click("Run only new or changed rows");
        ui.menu({"Job", "Add step", "Load file"});
        QTRY_COMPARE(ui.cells("Preview"), "ski,5");
        addStep("Check", "bad_prices", "FROM inbox WHERE source_file = :path AND price < 0");
        ui.click("Map columns by name");
        addStep("SQL query", "mark",
                "CREATE TABLE IF NOT EXISTS marks (path TEXT); INSERT INTO marks VALUES (:path)");
        ui.click("Map columns by name");
        ui.press("F5");
        ui.waitForText("Run 1 of job: Failed");
        QCOMPARE(ui.sql("FROM inbox") + ' ' + ui.sql("FROM marks"), "ski,5,inbox/a.csv inbox/a.csv");

        box.write("inbox/b.csv", "item,price\npole,2\nboot,7.25\n");
        ui.press("F5");
        ui.waitForText("Run 2 of job: Succeeded");
        QCOMPARE(ui.sql("SELECT item, price FROM inbox"), "ski,5.00;pole,2.00;boot,7.25");
        QCOMPARE(ui.sql("FROM marks"), "inbox/a.csv;inbox/b.csv");
    }

    void aDroppedFileIsALookupUntilItGetsATable()
    {
        Sandbox box;
        box.save({});
        box.write("Branch list.csv", "zip;limit\n1067;1,250\n");
        Driver ui(box);
        dropOnCanvas(ui, box.folder() + "/Branch list.csv");
        ui.click("Comma: 1.250,5");
        QTRY_COMPARE(ui.cells("Preview"), "1067,1.250");
        ui.press("Ctrl+Z");
        ui.click("Point: 1,250.5");
        QTRY_COMPARE(ui.cells("Preview"), "1067,1250");
        ui.choose("Column type", "Text");
        ui.menu({"Job", "Add task", "For each"});
        QTRY_COMPARE(ui.cells("Lookup result", {0, 1}), "1067,1250");
        ui.clickTask("branch_list");
        ui.fill("Table", "config.branches");
        ui.choose("Action", "Replace its rows");
        ui.clickTask("for_each");
        ui.press("Del");
        ui.press("F5");
        ui.waitForText("Succeeded");
        QCOMPARE(ui.sql("SELECT typeof(zip), \"limit\" FROM config.branches"), "VARCHAR,1250");
    }
};

ROWCALL_SUITE(FileTasksTest)

} // namespace rowcall::test

#include "file_tasks_test.moc"
