#include "tests/support/window/driver.h"

namespace rowcall::test {

/// A job with steps from its start to its third run, by gestures alone.
class StepsStoryTest : public QObject
{
    Q_OBJECT

private slots:
    void aCheckUndoesItsRowAndOnlyNewRowsRun()
    {
        Sandbox box;
        box.sql("CREATE TABLE suppliers AS FROM VALUES ('Alder'), ('Birch') AS t(supplier);"
                "CREATE TABLE incoming AS FROM VALUES ('Alder', 5), ('Birch', -3), ('Cedar', 7) AS "
                "t(supplier, price);"
                "CREATE TABLE deliveries (supplier TEXT, price INT); CREATE TABLE marks (supplier TEXT)");
        box.write("queries/list.sql", "FROM suppliers");
        box.write("queries/load.sql", "INSERT INTO deliveries FROM incoming WHERE supplier = :supplier");
        box.write("queries/bad_prices.sql", "FROM deliveries WHERE supplier = :supplier AND price < 0");
        box.write("queries/mark.sql", "INSERT INTO marks VALUES (:supplier)");
        box.save({.name = "Deliveries"});
        Driver ui(box);
        const auto edgeLabel = [&ui] { return ui.canvas().jobScene().edge("list", "for_each")->label(); };
        const auto written = [&ui] {
            return ui.sql("FROM deliveries ORDER BY ALL") + " | " + ui.sql("FROM marks ORDER BY ALL");
        };
        const QString controlTable = "Table main.suppliers";

        ui.menu({"Job", "Add task", "SQL query"});
        ui.choose("Query", "list");
        ui.menu({"Job", "Add task", "For each"});
        for (const auto &[type, query] :
             Parameters{{"SQL query", "load"}, {"Check", "bad_prices"}, {"SQL query", "mark"}}) {
            ui.clickAddStep("for_each");
            ui.menu({type});
            ui.choose("Query", query);
            ui.click("Map columns by name");
        }
        ui.clickTask("bad_prices");
        ui.fill("Message if it finds rows", "Prices cannot be below zero.");
        ui.clickTask("for_each");
        ui.waitForText("Use supplier as the key");
        ui.click("Run only new or changed rows");
        QCOMPARE(ui.job().task("for_each")->loop.key, QStringList{"supplier"});
        QTRY_COMPARE(edgeLabel(), "2 rows\n2 will run");

        ui.press("F5");
        ui.waitForText("Failed 1");
        ui.clickCell("Iterations", 1, 2);
        ui.waitForText("Prices cannot be below zero.");
        VERIFY_CONTAINS(ui.cells("Iterations"), "Undone");
        QCOMPARE(written(), "Alder,5 | Alder");

        ui.sql("UPDATE incoming SET price = abs(price)");
        ui.press("F6");
        ui.click("Repair");
        ui.waitForText("Succeeded 2");
        QCOMPARE(written(), "Alder,5;Birch,3 | Alder;Birch");

        ui.press("Ctrl+1");
        QTRY_COMPARE(edgeLabel(), "2 rows\nnone will run");
        ui.clickCell(controlTable, 2, 0);
        ui.type("Cedar\n");
        QTRY_COMPARE(edgeLabel(), "2 rows");
        ui.press("Ctrl+S");
        QTRY_COMPARE(edgeLabel(), "3 rows\n1 will run");
        ui.press("F5");
        ui.waitForText("Unchanged 2");
        ui.waitForText("Succeeded 1");
        QCOMPARE(written(), "Alder,5;Birch,3;Cedar,7 | Alder;Birch;Cedar");

        ui.press("Ctrl+1");
        ui.clickCell(controlTable, 1, 0);
        ui.waitForText("History of Birch");
        QTRY_COMPARE(ui.find<QListView>("History of the row").model()->rowCount(), 2);
        ui.clickTask("mark");
        QVERIFY(!ui.visibleText().contains("History of"));
        ui.clickCell(controlTable, 1, 0);
        ui.waitForText("History of Birch");

        box.write("queries/mark.sql", "INSERT INTO marks VALUES (:supplier || '!')");
        ui.waitForText("The code of for_each has changed");
        QCOMPARE(edgeLabel(), "3 rows\nnone will run");
        ui.click("Run all rows");
        ui.waitForText("Succeeded 3");
        QCOMPARE(ui.sql("SELECT count(*) FROM marks WHERE supplier LIKE '%!'"), "3");
        QTRY_VERIFY(!ui.visibleText().contains("has changed"));
    }
};

ROWCALL_SUITE(StepsStoryTest)

} // namespace rowcall::test

#include "steps_story_test.moc"
