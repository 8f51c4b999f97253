#include "tests/support/servers.h"
#include "tests/support/suite.h"
#include "tests/support/window/driver.h"

#include <QComboBox>

namespace rowcall::test {

class ImportDialogTest : public QObject
{
    Q_OBJECT

    static void import(Driver &ui, Sandbox &box, const QString &file, const QString &text)
    {
        box.write(file, text);
        ui.press("Ctrl+I");
        ui.pickFile(box.folder() + '/' + file);
    }

private slots:
    void eachQuestionHasAOneClickAnswer()
    {
        Sandbox box;
        Driver ui(box);
        import(ui, box, "shops.csv", "Alder,6/16/24,3\nBirch,7/20/25,NA\nCedar,7/21/25,4\nTotal,,7\n");
        QTRY_COMPARE(ui.cells("Preview", {0, 1}), "1,Alder;2,Birch;3,Cedar;4,Total");
        ui.click("The file has no header");
        ui.click("Leave out totals");
        ui.click("2000 to 2099");
        QTRY_COMPARE(ui.cells("Preview", {0, 1}), "Alder,2024-06-16;Birch,2025-07-20;Cedar,2025-07-21");
        ui.waitForText("“NA” is read as NULL");
        ui.click("Keep column_3 as text");
        QTRY_COMPARE(ui.cells("Preview", {2}), "3;NA;4");
        ui.click("Import");
        ui.waitForText("Imported 3 rows into main.shops.");
    }

    void nextMonthsListIsOfferedAsLastTime()
    {
        Sandbox box;
        Driver ui(box);
        import(ui, box, "may/limits.csv", "shop;limit\nAlder;5,125\n");
        ui.click("Comma: 1.250,5");
        ui.click("Import");
        QTRY_COMPARE(ui.cells("Table main.limits"), "Alder,5.125");

        import(ui, box, "june/limits.csv", "shop;limit;boss\nAlder;6,500;Kim\n");
        ui.click("Add the column to the table");
        QCOMPARE(ui.find<QComboBox>("Action").currentText(), "Replace its rows");
        ui.click("Import");
        QTRY_COMPARE(ui.cells("Table main.limits"), "Alder,6.500,Kim");

        import(ui, box, "more.csv", "shop\nBirch\n");
        ui.click("Import as a new table instead");
        ui.click("Import");
        ui.waitForText("into main.more.");
    }

    void importsAndSavesResultsOnAServer()
    {
        Sandbox box;
        box.add(odbcSettings("lite", "Driver=SQLite3;Database=" + box.folder() + "/lite.db"));
        box.save(box.loopJob("SELECT 7 AS n", "SELECT :n * 6 AS answer"));
        Driver ui(box);
        ui.find<DesignCanvas>();
        ui.press("F5");
        ui.waitForText("Succeeded");
        ui.press("Ctrl+4");
        ui.waitForText("1 row");
        ui.click("Save as table");
        ui.choose("Warehouse", "lite");
        ui.click("Save");
        ui.waitForText("This database has no schemas");
        ui.fill("Name", "answers");
        ui.click("Save");
        ui.waitForText("Saved the results as answers");

        import(ui, box, "more.csv", "answer\n43\n");
        ui.choose("Warehouse", "lite");
        ui.fill("Table", "answers");
        ui.choose("Action", "Append to its rows");
        ui.click("Import");
        ui.waitForText("Imported 1 row into answers.");
        QCOMPARE(rowsText(ui.project()
                              .workspace()
                              .warehouse("lite")
                              .openSession()
                              ->query("SELECT answer FROM answers")
                              .rows),
                 "42;43");
    }
};

ROWCALL_SUITE(ImportDialogTest)

} // namespace rowcall::test

#include "import_dialog_test.moc"
