#include "model/starters/job_from_tables.h"
#include "tests/support/servers.h"
#include "tests/support/window/driver.h"

#include <QContextMenuEvent>

namespace rowcall::test {

class IngestionTest : public QObject
{
    Q_OBJECT

    static void runAndWait(Driver &ui, int run)
    {
        ui.press("F5");
        History &history = ui.project().workspace().history();
        ui.waitUntil(
            [&] { return history.runs().size() == run && !isActive(history.runs().first().status.state); },
            "the run");
        ui.waitForText("Succeeded 3");
    }

private slots:
    void copiesTheTickedTablesAndThenWhatIsNew()
    {
        PostgresServer server;
        server.sql("CREATE SCHEMA sales; CREATE TABLE other (n int);"
                   "CREATE TABLE sales.orders (id int PRIMARY KEY, amount numeric(19, 4), created_at "
                   "timestamp, updated_at timestamp);"
                   "INSERT INTO sales.orders VALUES (1, 123456789012345.6789, '2026-01-01', '2026-01-01'), "
                   "(2, 5, '2026-01-02', '2026-01-02');"
                   "CREATE TABLE sales.\"Order Lines\" (order_id int, \"Line No\" int, \"LastModified\" "
                   "timestamptz, PRIMARY KEY (order_id, \"Line No\"));"
                   "INSERT INTO sales.\"Order Lines\" VALUES (1, 1, '2026-01-01');"
                   "CREATE TABLE sales.regions (name text, updated_at timestamp); INSERT INTO sales.regions "
                   "VALUES ('North');"
                   "CREATE TABLE sales.secrets (n int)");
        Sandbox box;
        box.sql("CREATE SCHEMA erp; CREATE TABLE erp.regions AS SELECT 'mine' AS name");
        Driver ui(box);
        ui.menu({"File", "New job from tables"});
        ui.click("Add a warehouse…");
        ui.click("Add warehouse…");
        for (const auto &[field, text] : Parameters{{"Name", "erp"},
                                                    {"Host", "127.0.0.1"},
                                                    {"Port", QString::number(server.port())},
                                                    {"Database", "postgres"},
                                                    {"User", "analyst"},
                                                    {"Password", PostgresServer::password}})
            ui.fill(field, text);
        ui.click("Save");
        ui.waitForText("host=127.0.0.1");
        ui.click("Close");

        ui.open("erp", 1);
        auto &tree = ui.find<QTreeView>("Workspace");
        const QPoint schema = tree.visualRect(ui.sidebarRow("sales")).center();
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, schema, tree.viewport()->mapToGlobal(schema));
        QApplication::sendEvent(tree.viewport(), &rightClick);
        ui.menu({"New job from tables"});
        ui.fill("Filter tables", "order");
        ui.click("Tick all");
        ui.waitForText("2 tables ticked");
        ui.fill("Filter tables", "reg");
        auto &list = ui.find<QListView>("Tables");
        ui.click(*list.viewport(), list.visualRect(list.model()->index(2, 0)).topLeft() + QPoint(12, 10));
        ui.waitForText("3 tables ticked");
        ui.click("Create job");
        QTRY_VERIFY(ui.cells("Table config.erp_2_tables", {1, 2, 3})
                        .startsWith("erp_2.\"Order Lines\",order_id, Line "
                                    "No,LastModified;erp_2.orders,id,updated_at;erp_2.regions,NULL,NULL"));

        runAndWait(ui, 1);
        QCOMPARE(ui.sql("SELECT amount, typeof(amount) FROM erp_2.orders WHERE id = 1"),
                 "123456789012345.6789,DECIMAL(19,4)");
        server.sql("UPDATE sales.orders SET amount = 6, updated_at = '2026-02-01' WHERE id = 2; DELETE FROM "
                   "sales.orders WHERE id = 1;"
                   "INSERT INTO sales.\"Order Lines\" VALUES (1, 2, '2026-02-01'); UPDATE sales.regions SET "
                   "name = 'South'");
        runAndWait(ui, 2);
        QCOMPARE(ui.sql("SELECT id, amount < 7 AND amount > 5 FROM erp_2.orders ORDER BY id"),
                 "1,false;2,true");
        QCOMPARE(ui.sql("SELECT count(*) FROM erp_2.\"Order Lines\""), "2");
        QCOMPARE(ui.sql("SELECT name FROM erp_2.regions UNION ALL FROM erp.regions"), "South;mine");
    }

    void theTemplateRunsAtOnceAndCopiesNothingTwice()
    {
        Sandbox box;
        Driver ui(box);
        ui.menu({"File", "New job from template", "Table ingestion"});
        ui.find<GridView>("Table config.ingested_tables");
        runAndWait(ui, 1);
        ui.sql("UPDATE erp.orders SET amount = 0, updated_at = '2027-01-01' WHERE id = 7");
        runAndWait(ui, 2);
        QCOMPARE(ui.sql("SELECT count(*), min(amount) FROM landing.orders"), "200,0.00");
    }

    void aCopyTakesATableOrAQuery()
    {
        Sandbox box;
        box.write("queries/source.sql", "SELECT 7 AS n");
        box.save({.name = "Copy"});
        Driver ui(box);
        ui.menu({"Job", "Add task", "Copy table"});
        ui.fill("To table", "target");
        ui.fill("From table", "missing");
        ui.choose("Query", "source");
        ui.waitForText("not both");
        ui.choose("Query", "None");
        ui.waitForText("No problems");
        ui.choose("Query", "source");
        ui.fill("From table", "x");
        ui.press("Backspace, F5");
        ui.waitForText("Succeeded");
        QCOMPARE(ui.sql("FROM target"), "7");
    }

    void onlyAColumnThatRecordsChangesIsAWatermark()
    {
        const auto proposed = [](const QString &name, const QString &type = "timestamp") {
            return proposeWatermark({.columns = {{name, type}}, .key = {"id"}}) == name;
        };
        for (const char *name : {"updated_at", "ModifiedDate", "last_update", "date_modified", "write_date"})
            QVERIFY2(proposed(name), name);
        for (const char *name : {"created_at", "password_changed_at", "next_update", "exchange_date"})
            QVERIFY2(!proposed(name), name);
        QVERIFY(!proposed("updated_at", "text"));
    }
};

ROWCALL_SUITE(IngestionTest)

} // namespace rowcall::test

#include "ingestion_test.moc"
