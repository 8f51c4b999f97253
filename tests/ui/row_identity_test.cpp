#include "tests/support/window/driver.h"

#include <QComboBox>
#include <QListWidget>

namespace rowcall::test {

/// Following a row from run to run: last run, unchanged rows, Compare and the row's history.
class RowIdentityTest : public QObject
{
    Q_OBJECT

    Driver &ui() { return *m_ui; }

    void open(const QString &bodySql, bool onlyChanged)
    {
        m_box->sql("CREATE TABLE feeds AS FROM VALUES (0, 'orders'), (10, 'items') AS t(watermark, feed)");
        Job job = m_box->loopJob("FROM feeds", bodySql);
        job.task("loop")->loop.key = {"feed"};
        job.task("loop")->loop.onlyChanged = onlyChanged;
        m_box->save(job);
        m_ui.emplace(*m_box);
    }

    void run(int number)
    {
        ui().press("F5");
        ui().waitForText(QString("Run %1 of job: Succeeded").arg(number));
        QTRY_VERIFY(ui().find<QComboBox>("Run").currentText().startsWith(QString("Run %1 ").arg(number)));
    }

    void showControlTable()
    {
        ui().press("Ctrl+1");
        ui().clickTask("lookup");
    }

    QString rowHistory()
    {
        const auto &list = ui().find<QListWidget>("History of the row");
        QStringList runs;
        for (int row = 0; row < list.count(); ++row)
            runs << list.item(row)->data(Qt::AccessibleTextRole).toString().replace('\n', '|');
        return runs.join(';');
    }

    static constexpr auto controlGrid = "Table main.feeds";
    static constexpr auto advance =
        "UPDATE feeds SET watermark = watermark + 1 WHERE feed = :feed; SELECT :watermark + 1 AS reached";
    std::optional<Sandbox> m_box;
    std::optional<Driver> m_ui;

private slots:
    void init() { m_box.emplace(); }

    void cleanup()
    {
        m_ui.reset();
        m_box.reset();
    }

    void aRowThatUpdatesItsWatermarkKeepsItsStatusAndIsCompared()
    {
        open(advance, false);
        run(1);
        run(2);
        ui().press("Ctrl+6");
        ui().waitForText("Match by feed");
        QTRY_COMPARE(ui().cells("Comparison"), "Changed,orders,0,1,1,2;Changed,items,10,11,11,12");
        showControlTable();
        QTRY_VERIFY(ui().cells(controlGrid, {0, 1, 2}).startsWith("2,orders,Succeeded;12,items,Succeeded"));
    }

    void aChangedLookupCountsAsChangedCode()
    {
        open("SELECT :feed AS name", false);
        run(1);
        m_box->write("queries/lookup.sql", "FROM feeds WHERE watermark > 0");
        run(2);
        ui().press("Ctrl+6");
        ui().click("The code changed");
        QCOMPARE(ui().find<CodeEditor>("Run 2").text(), "FROM feeds WHERE watermark > 0");
    }

    void aChangedMappingIsNotTheSameCode()
    {
        open("SELECT :feed AS name", false);
        run(1);
        Job job = ui().job();
        job.task("body")->parameters.first().value = "fixed";
        m_box->save(job);
        QTRY_COMPARE(ui().job().task("body")->parameters.first().value, "fixed");
        run(2);
        ui().press("Ctrl+6");
        ui().waitForText("other steps or settings");
        QVERIFY(!ui().visibleText().contains("same code"));
    }

    void anUnchangedRowLeadsToTheRunThatDidIt()
    {
        open("SELECT :watermark + 1 AS reached", true);
        run(1);
        ui().sql("UPDATE feeds SET watermark = 5 WHERE feed = 'orders'");
        run(2);
        QTRY_COMPARE(ui().cells("Iterations", {1}), "Succeeded;Unchanged");
        QCOMPARE(ui().anyCanvas().jobScene().node("loop")->look().badge, "1 of 1 succeeded");
        ui().press("Ctrl+4");
        ui().waitForText("1 row · 1 unchanged row left out");
        ui().press("Ctrl+6");
        ui().waitForText("1 changed, 0 added, 0 removed, 0 the same · 1 not run again");

        ui().press("Ctrl+3");
        ui().click("Unchanged 1");
        QTRY_COMPARE(ui().cells("Iterations", {3, 4}), "items,Done in run 1");
        ui().clickCell("Iterations", 0, 3);
        ui().click("Open run 1");
        QTRY_COMPARE(ui().cells("Output table"), "11");
        VERIFY_CONTAINS(ui().visibleText(), "2 · items");

        ui().menu({"Run", "Delete this run"});
        ui().click("Delete");
        QTRY_COMPARE(ui().cells("Iterations", {1}), "Succeeded;Unchanged");
        ui().clickCell("Iterations", 1, 3);
        ui().click("Open run 1");
        ui().waitForText("Run 1, which did this row, has been deleted.");
    }

    void aRunOpensOnTheFirstRowThatRan()
    {
        open("SELECT :watermark + 1 AS reached", true);
        run(1);
        ui().sql("INSERT INTO feeds VALUES (7, 'returns')");
        run(2);
        ui().waitForText("3 · returns");
    }

    void aRowThatWasPassedOverBeforeIsNotAdded()
    {
        open("SELECT :watermark + 1 AS reached", true);
        run(1);
        run(2);
        ui().sql("UPDATE feeds SET watermark = 5 WHERE feed = 'orders'");
        run(3);
        ui().press("Ctrl+6");
        ui().waitForText("1 changed, 0 added, 0 removed");
        QCOMPARE(ui().cells("Comparison"), "Changed,orders,0,5,NULL,6,unchanged,success");
    }

    void aControlRowShowsItsHistory()
    {
        open(advance, false);
        run(1);
        m_box->write("queries/body.sql", "SELECT :watermark * 2 AS reached, :feed AS feed");
        run(2);
        showControlTable();
        ui().clickCell(controlGrid, 1, 1);
        QTRY_COMPARE(rowHistory(), "Run 2 · Succeeded|reached = 22|watermark 10 → 11|body.sql was edited;"
                                   "Run 1 · Succeeded|reached = 11");
        auto &list = ui().find<QListWidget>("History of the row");
        ui().doubleClick(*list.viewport(), list.visualItemRect(list.item(1)).center());
        ui().waitForText("2 · items");
        QTRY_COMPARE(ui().cells("Output table"), "11");
    }

    void olderRunsAreListedAPageAtATime()
    {
        const Job job{.name = "Job", .tasks = {m_box->sqlTask("only", "SELECT 1")}};
        for (int count = 0; count < 103; ++count)
            m_box->run(job);
        m_ui.emplace(*m_box);
        ui().press("Ctrl+2");
        auto &picker = ui().find<QComboBox>("Run");
        QCOMPARE(picker.count(), 100);
        ui().click(picker, picker.rect().center());
        ui().press("End");
        QTRY_COMPARE(picker.count(), 103);
        ui().press("End, Return");
        QTRY_VERIFY(picker.currentText().startsWith("Run 1 "));
    }
};

ROWCALL_SUITE(RowIdentityTest)

} // namespace rowcall::test

#include "row_identity_test.moc"
