#include "tests/support/window/driver.h"
#include "views/runs/attempt_pane.h"

#include <QComboBox>
#include <QHeaderView>

namespace rowcall::test {

/// The Runs page of a loop with several steps.
class RunStepsTest : public QObject
{
    Q_OBJECT

    Driver &ui() { return *m_ui; }

    /// The state of each step of each row.
    QString stepStates()
    {
        const QAbstractItemModel &model = *ui().find<GridView>("Iterations").model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStringList states;
            for (const int column : {3, 4, 5})
                states << model.index(row, column).data(Qt::AccessibleTextRole).toString();
            rows << states.join(',');
        }
        return rows.join(';');
    }

    QString tallyOf(const QString &step)
    {
        return ui().anyCanvas().jobScene().node(step)->look().progress->describe();
    }

    std::optional<Sandbox> m_box;
    std::optional<Driver> m_ui;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql(
            "CREATE TABLE files AS FROM VALUES (3, 'alder'), (2, 'birch'), (4, 'cedar') AS t(lines, name);"
            "CREATE TABLE incoming AS SELECT name, unnest(range(lines)) AS price FROM files;"
            "UPDATE incoming SET price = -price WHERE name = 'cedar' AND price > 1;"
            "CREATE TABLE deliveries (name TEXT, price INT); CREATE TABLE marks (name TEXT)");
        Job job = m_box->stepsJob(
            "FROM files",
            {{"load", "INSERT INTO deliveries FROM incoming WHERE name = :name RETURNING price"},
             {"check", "SELECT price FROM deliveries WHERE name = :name AND price < 0 ORDER BY 1"},
             {"mark", "INSERT INTO marks VALUES (if(:name = 'birch', error('no mark'), :name)) RETURNING "
                      "'yes' AS marked"}});
        job.task("loop")->loop.key = {"name"};
        job.task("check")->type = &TaskType::of("check_task");
        job.task("check")->settings.set("message", Value::text("Prices cannot be below zero."));
        m_box->save(job);
        m_ui.emplace(*m_box);
        ui().press("F5");
        QTRY_COMPARE(ui().cells("Iterations", {1}), "Succeeded;Failed;Failed");
    }

    void cleanup()
    {
        m_ui.reset();
        m_box.reset();
    }

    void eachStepHasAColumnAndABar()
    {
        auto &grid = ui().find<GridView>("Iterations");
        QCOMPARE(namesOf(grid.gridModel().fields()).join(','),
                 "#,Status,name,load,check,mark,lines,Start time,Duration,Attempts,Timeline");
        QCOMPARE(stepStates(), "Succeeded,Succeeded,Succeeded;Undone,Undone,Failed;Undone,Failed,Skipped");
        QTRY_COMPARE(ui().cells("Iterations", {3, 4}), "3 rows,;Undone,Undone;Undone,2 rows");
        QTRY_COMPARE(tallyOf("check"), "1 succeeded, 1 failed, 1 undone");
        QCOMPARE(ui().anyCanvas().jobScene().node("loop")->look().badge, "1 of 3 succeeded");

        QHeaderView &header = *grid.horizontalHeader();
        ui().click(*header.viewport(), {header.sectionViewportPosition(4) + 20, 10});
        QTRY_COMPARE(ui().cells("Iterations", {2}), "cedar;alder;birch");
    }

    void aFailedCheckShowsItsRowsAndWhatWasUndone()
    {
        ui().clickCell("Iterations", 2, 2);
        ui().waitForText("Rows that failed the check");
        VERIFY_CONTAINS(ui().visibleText(), "3 · cedar");
        VERIFY_CONTAINS(ui().visibleText(), "Prices cannot be below zero.");
        VERIFY_CONTAINS(ui().visibleText(), "Undone: load.");
        QCOMPARE(ui().cells("Output table"), "-3;-2");
        ui().click("load: Undone");
        ui().waitForText("was undone, because check did not succeed");
        ui().click("mark: Skipped");
        ui().waitForText("Skipped. It has not run.");
        ui().clickCell("Iterations", 1, 2);
        ui().waitForText("no mark");
    }

    void aStepIsChosenByItsCellOrItsCard()
    {
        ui().clickCell("Iterations", 0, 3);
        ui().waitForText("1 · alder");
        QTRY_COMPARE(ui().cells("Output table"), "0;1;2");
        ui().clickTask("mark");
        QTRY_COMPARE(ui().cells("Output table"), "yes");
        QVERIFY(ui().find<QPushButton>("mark: Succeeded").isChecked());
    }

    void aLoadCountsTheRowsOfItsFile()
    {
        m_box->write("prices.csv", "price\n1\n2\n3\n4\n5\n");
        Job job = m_box->stepsJob("FROM files LIMIT 1", {{"load", "SELECT 1"}, {"after", "SELECT 1"}});
        Task &load = *job.task("load");
        load = {.key = "load", .type = &TaskType::of("load_task"), .parent = "loop"};
        load.settings.setText("path", "prices.csv");
        load.settings.setText("table", "prices");
        m_box->save(job);
        QTRY_VERIFY(ui().job().task("after"));
        ui().press("F5");
        QTRY_COMPARE(ui().cells("Iterations", {3, 4}), "5 rows,1 row");
    }

    void failuresAreGroupedByStep()
    {
        ui().press("Ctrl+5");
        QTRY_COMPARE(ui().cells("Failures", {0, 1}), "1,mark;1,check");
        ui().clickCell("Failures", 1, 2);
        ui().waitForText("Rows that failed the check");
    }

    void aRowIsRunAgainFromItsFirstStep()
    {
        ui().clickCell("Iterations", 0, 5);
        ui().waitForText("1 · alder");
        ui().sql("INSERT INTO incoming VALUES ('alder', 9)");
        ui().click("Re-run this row");
        QTRY_COMPARE(ui().cells("Iterations", {3}), "4 rows;Undone;Undone");
        QCOMPARE(ui().sql("FROM marks"), "alder;alder");
    }

    void anyStepHasResultsAndIsCompared()
    {
        ui().press("Ctrl+4");
        QTRY_COMPARE(ui().cells("Results", {1, 2, 3}), "alder,yes,Succeeded;birch,,Failed;cedar,,Failed");
        ui().choose("Step", "load");
        QTRY_COMPARE(ui().cells("Results", {2, 3}), "0,Succeeded;1,Succeeded;2,Succeeded;,Undone;,Undone");

        // The results that were left open would hide the new run's failures.
        ui().sql("UPDATE incoming SET price = 7 WHERE name = 'alder' AND price = 2");
        ui().press("F5");
        ui().find<GridView>("Iterations");
        ui().press("Ctrl+6");
        ui().waitForText("1 changed, 0 added, 0 removed, 4 the same");
        QCOMPARE(ui().cells("Comparison"), "Changed,alder,2,7");
        ui().choose("Step", "mark");
        ui().waitForText("No differences");
    }

    void theOutputFillsThePage()
    {
        auto &pane = ui().find<AttemptPane>();
        const QSize usual = pane.size();
        ui().click("Expand or restore the output");
        QTRY_VERIFY(pane.width() > 2 * usual.width() && pane.height() > usual.height());
        ui().press("Esc");
        QTRY_COMPARE(pane.size(), usual);
        QVERIFY(ui().find<GridView>("Iterations").hasFocus());
    }
};

ROWCALL_SUITE(RunStepsTest)

} // namespace rowcall::test

#include "run_steps_test.moc"
