#include "tests/support/window/driver.h"

#include <QClipboard>
#include <QHeaderView>
#include <QMimeData>
#include <QSemaphore>

namespace rowcall::test {

class GridTest : public QObject
{
    Q_OBJECT

    static constexpr auto grid = "Table main.t";

    Driver &ui() { return *m_ui; }

    void openTable(const QString &sql)
    {
        m_box->sql(sql);
        m_ui.emplace(*m_box);
        ui().open("t");
        ui().clickCell(grid, 0, 0);
    }

    QString saved()
    {
        ui().press("Ctrl+S");
        ui().waitUntil(
            [this] {
                return !ui().visibleText().contains("unsaved") && !ui().visibleText().contains("Saving");
            },
            "the save");
        return ui().sql("FROM t");
    }

    void paste(const QString &text)
    {
        QApplication::clipboard()->setText(text);
        ui().press("Ctrl+V");
    }

    std::optional<Sandbox> m_box;
    std::optional<Driver> m_ui;

private slots:
    void init() { m_box.emplace(); }

    void cleanup()
    {
        m_ui.reset();
        m_box.reset();
        QLocale::setDefault(QLocale::English);
    }

    void ofTwoEqualRowsExactlyOneChanges()
    {
        openTable("CREATE TABLE t AS FROM VALUES ('Ski', 250), ('Ski', 250), ('Ski', 250) AS v(kind, n)");
        ui().clickCell(grid, 1, 1);
        ui().type("300");
        QCOMPARE(saved(), "Ski,250;Ski,300;Ski,250");
        ui().clickCell(grid, 2, 0);
        ui().menu({"Edit", "Delete"});
        QCOMPARE(saved(), "Ski,250;Ski,300");
    }

    void enterReturnsToWhereTabsBegan()
    {
        openTable("CREATE TABLE t (name TEXT, day DATE, note TEXT)");
        ui().type("a\t31.12.2026\nb\t2027-01-02\n");
        QCOMPARE(saved(), "a,2026-12-31,NULL;b,2027-01-02,NULL");
    }

    void sortingLeavesNoOtherRecordSelected()
    {
        openTable("CREATE TABLE t AS FROM VALUES (2), (1) AS v(n)");
        auto &view = ui().find<GridView>(grid);
        QVERIFY(view.selectionModel()->hasSelection());
        ui().click(*view.horizontalHeader()->viewport(), {30, 10});
        QTRY_VERIFY(ui().cells(grid).startsWith("1;2"));
        QVERIFY(!view.selectionModel()->hasSelection());
    }

    void anEditUnderSortAndFilterHitsThatRow()
    {
        openTable(
            "CREATE TABLE t AS SELECT 'row ' || range AS name, range AS n, [range] AS tags FROM range(1000)");
        QHeaderView &header = *ui().find<GridView>(grid).horizontalHeader();
        for (int clicks = 0; clicks < 2; ++clicks)
            ui().click(*header.viewport(), {header.sectionViewportPosition(1) + 30, 10});
        ui().click("Filter and find");
        ui().type("ROW 77");
        QTRY_VERIFY(ui().cells(grid, {0}).startsWith("row 779;row 778"));
        ui().clickCell(grid, 0, 0);
        ui().type("top\n");
        ui().sql("UPDATE t SET tags = tags WHERE n = 779");
        saved();
        QCOMPARE(ui().sql("SELECT n FROM t WHERE name = 'top'"), "779");
    }

    void findGoesToAFarRow()
    {
        openTable("CREATE TABLE t AS SELECT range AS n, 'v' || range AS name FROM range(300000); DELETE FROM "
                  "t WHERE n % 2 = 1");
        ui().press("Ctrl+F");
        ui().type("v299998\n");
        QTRY_COMPARE(ui().find<GridView>(grid).currentIndex().data(), "v299998");
        QCOMPARE(ui().find<GridView>(grid).currentIndex().row(), 149999);
    }

    void editsCanBeUndoneShownAndDiscarded()
    {
        openTable("CREATE TABLE t AS FROM VALUES ('a', 1), ('b', 2), ('c', 3) AS v(name, n)");
        ui().clickCell(grid, 0, 1);
        ui().clickCell(grid, 2, 1, Qt::ShiftModifier);
        ui().press("Ctrl+D");
        ui().clickCell(grid, 1, 0);
        ui().menu({"Edit", "Duplicate"});
        QCOMPARE(ui().cells(grid), "a,1;b,1;c,1;b,1");
        ui().press("Ctrl+Z");
        ui().waitForText("2 unsaved changes");
        ui().click("Show SQL");
        VERIFY_CONTAINS(ui().find<CodeEditor>("SQL").text(), "UPDATE");
        ui().click("Close");
        ui().click("Discard");
        QCOMPARE(ui().cells(grid), "a,1;b,2;c,3");
        ui().press("Ctrl+Z");
        QCOMPARE(saved(), "a,1;b,1;c,1");
    }

    void aMisfitIsMarkedAndNeverCoerced()
    {
        openTable("CREATE TABLE t AS SELECT 1 AS n");
        ui().type("1.5\n");
        VERIFY_CONTAINS(ui().find<GridView>(grid).model()->index(0, 0).data(Qt::ToolTipRole).toString(),
                        "does not fit");
        ui().click("Save");
        ui().waitForText("Nothing was saved");
        QCOMPARE(ui().cells(grid), "1.5");
        QCOMPARE(ui().sql("FROM t"), "1");
    }

    void numbersAndDatesFollowTheLocale()
    {
        QLocale::setDefault(QLocale::German);
        openTable(
            "CREATE TABLE t AS SELECT 12345678901234567.89 AS price, DATE '2027-01-01' AS day, true AS flag");
        QCOMPARE(ui().cells(grid, {0}), "12345678901234567,89");
        ui().type("1.234,5\t03.04.2027\t");
        ui().press("Del");
        QCOMPARE(saved(), "1234.50,2027-04-03,NULL");
        QTRY_COMPARE(ui().find<GridView>(grid).model()->index(0, 2).data(Qt::CheckStateRole).toInt(),
                     int(Qt::PartiallyChecked));
    }

    void nullAndEmptyTextStayApart()
    {
        openTable("CREATE TABLE t AS FROM VALUES (NULL, 1), ('', 2), ('[NULL]', 3) AS v(s, n)");
        ui().press("F2, Return");
        ui().clickCell(grid, 0, 0);
        ui().clickCell(grid, 2, 0, Qt::ShiftModifier);
        ui().press("Ctrl+C");
        ui().clickCell(grid, 3, 0);
        ui().press("Ctrl+V");
        saved();
        QCOMPARE(ui().sql("SELECT coalesce('<' || s || '>', 'none') FROM t"),
                 "none;<>;<[NULL]>;none;<>;<[NULL]>");
    }

    void aPasteGrowsTheTableInOneStep()
    {
        openTable("CREATE TABLE t AS SELECT 'old' AS s, 0 AS n");
        paste("a\t1\r\n\"up\ndown\"\t\r\n5\" pipe\t1,000\r\nd\t4\r\n");
        ui().press("Ctrl+Z");
        QCOMPARE(ui().cells(grid), "old,0");
        ui().press("Ctrl+Y");
        QCOMPARE(saved(), "a,1;up\ndown,NULL;5\" pipe,1000;d,4");
        ui().clickCell(grid, 0, 1);
        paste("1\t2\n");
        ui().waitForText("Nothing was pasted");
    }

    void columnsAreRenamedRetypedAndDropped()
    {
        openTable("CREATE TABLE t AS FROM VALUES ('1', 'x'), ('2.5', 'y') AS v(code, junk)");
        ui().menu({"Table", "Rename or retype column"});
        ui().fill("Name", "n");
        ui().choose("Type", "Whole number");
        ui().click("Apply");
        ui().clickCell(grid, 0, 1);
        ui().menu({"Table", "Drop column"});
        ui().click("Save");
        ui().waitForText("“2.5” does not fit");
        ui().clickCell(grid, 1, 0);
        ui().type("3\n");
        QCOMPARE(saved(), "1;3");
        QCOMPARE(ui().sql("SELECT column_name, column_type FROM (DESCRIBE t)"), "n,BIGINT");
    }

    void aNewColumnsValueAlsoGoesIntoNewRows()
    {
        openTable("CREATE TABLE t AS SELECT 'Oslo' AS city");
        ui().click("Column");
        ui().type("active\n");
        ui().clickCell(grid, 1, 0);
        ui().type("Rome\n");
        QCOMPARE(saved(), "Oslo,true;Rome,true");
        ui().clickCell(grid, 2, 0);
        ui().type("Bern\n");
        QTRY_VERIFY(ui().cells(grid).contains("Bern,default"));
        QCOMPARE(saved(), "Oslo,true;Rome,true;Bern,true");
    }

    void aRowChangedUnderneathKeepsTheEdits()
    {
        openTable("CREATE TABLE t AS SELECT 'a' AS s, 1 AS n");
        ui().type("mine\n");
        ui().sql("UPDATE t SET n = 2");
        ui().click("Save");
        ui().waitForText("changed or deleted elsewhere");
        QCOMPARE(ui().sql("FROM t"), "a,2");
        ui().click("Keep my changes");
        QTRY_COMPARE(ui().cells(grid), "mine,2");
        QCOMPARE(saved(), "mine,2");
    }

    void aRowWithAMisfitCanBeDeleted()
    {
        openTable("CREATE TABLE t AS SELECT true AS yes, 1 AS n UNION ALL SELECT false, 2");
        paste("maybe");
        ui().press("Ctrl+Del");
        QCOMPARE(ui().cells(grid, {0}).section(';', 0, 0), "maybe");
        QCOMPARE(saved(), "false,2");
    }

    void anExportGetsItsSuffixAndAnImportItsOwnTable()
    {
        openTable("CREATE TABLE t AS SELECT 1 AS n");
        ui().press("Ctrl+E");
        ui().pickFile(m_box->folder() + "/Report 04.2026");
        ui().waitForText("Exported 1 row to " + m_box->folder() + "/Report 04.2026.xlsx");

        m_box->write("orders.csv", "item\nski\n");
        ui().press("Ctrl+I");
        ui().pickFile(m_box->folder() + "/orders.csv");
        QTRY_COMPARE(ui().cells("Preview"), "ski");
        ui().click("Import");
        ui().waitForText("into main.orders");
    }

    void aViewIsReadOnly()
    {
        openTable("CREATE VIEW t AS SELECT 1 AS n");
        ui().waitForText("This is a view");
        ui().type("5\n");
        QCOMPARE(ui().cells(grid), "1");
    }

    void keepsWhatIsTypedWhileAnEmptyTableOpens()
    {
        m_box->sql("CREATE TABLE t (a TEXT, b TEXT)");
        m_ui.emplace(*m_box);
        ui().sidebarRow("t");
        // With no thread left, the table cannot be read.
        const int threads = backgroundPool().maxThreadCount();
        backgroundPool().waitForDone();
        QSemaphore go;
        for (int thread = 0; thread < threads; ++thread)
            backgroundPool().start([&go] { go.acquire(); });
        ui().project().navigator().show(
            TableDocument::itemFor(ui().project().catalogs().catalog().resolve({"t"})));
        ui().type("hello\twor");
        go.release(threads);
        backgroundPool().waitForDone();
        QTRY_VERIFY(ui().cells(grid).startsWith("hello,"));
        ui().type("ld\n");
        QCOMPARE(saved(), "hello,world");
    }

    void createsATableAndAJobFromIt()
    {
        m_ui.emplace(*m_box);
        ui().click("New table");
        ui().type("config.orders\tOrder no\t\tselect\n");
        ui().clickCell("Table config.orders", 0, 0);
        ui().type("A-1\tyes\n");
        ui().click("New job from table");
        ui().find<DesignCanvas>();
        ui().press("F5");
        QTRY_COMPARE(ui().cells("Output table"), "A-1,yes");
    }

    void importsADroppedFileAsPreviewed()
    {
        m_box->write("prices.csv", "\xEF\xBB\xBFPrice list\n\nplz;preis;menge\n01067;1,250;7\n");
        m_ui.emplace(*m_box);
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(m_box->folder() + "/prices.csv")});
        ui().drop(ui().window(), {700, 300}, file);
        ui().waitForText("can be a whole number or a fraction");
        ui().choose("Decimal mark", "Comma");
        QTRY_COMPARE(ui().cells("Preview"), "01067,1.250,7");
        ui().choose("Column", "menge");
        ui().choose("Column type", "Text");
        ui().click("Import");
        QTRY_COMPARE(ui().cells("Table main.prices"), "01067,1.250,7");
        QCOMPARE(ui().sql("SELECT column_type FROM (DESCRIBE prices)"), "VARCHAR;DECIMAL(18,3);VARCHAR");

        m_box->write("more.csv", "Menge,PLZ\n9,01067\n1,99999\n");
        ui().click("Import");
        ui().pickFile(m_box->folder() + "/more.csv");
        ui().choose("Action", "Update by key");
        ui().choose("Key column", "plz");
        ui().click("Import");
        QTRY_COMPARE(ui().cells("Table main.prices"), "01067,1.250,9;99999,NULL,1");
        ui().click("Export");
        ui().pickFile(m_box->folder() + "/out.csv");
        ui().waitForText("Exported 2 rows");
        QCOMPARE(m_box->read("out.csv"), "plz,preis,menge\n01067,1.250,9\n99999,,1\n");
    }
};

ROWCALL_SUITE(GridTest)

} // namespace rowcall::test

#include "grid_test.moc"
