#include "model/data/files.h"
#include "model/databricks/job_export.h"
#include "model/job/job_edits.h"
#include "model/job/job_json.h"
#include "model/job/path_template.h"
#include "model/job/write_type.h"
#include "model/run/job_preview.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class WriteTaskTest : public QObject
{
    Q_OBJECT

    std::optional<Sandbox> m_box;

    static Task writeTask(const QString &path, const QList<SheetSettings> &sheets,
                          const QString &parent = "loop")
    {
        Task task{.key = "write", .type = &writeType(), .parent = parent};
        task.settings.setText("path", path);
        setSheets(task, sheets);
        return task;
    }

    /// Writes the row of each of `names` to `path`.
    Job jobFor(const QString &names, const QString &path)
    {
        Job job =
            m_box->stepsJob("SELECT unnest([" + names + "]) AS name", {{"read", "SELECT :name AS name"}});
        job.tasks << writeTask(path, {{.source = "read"}});
        return job;
    }

    static QString pathFor(const QString &text, const QString &value)
    {
        return evaluatePath(Template(text), [&value](const Reference &) { return Value::text(value); });
    }

    QString filesIn(const QString &folder) { return filesUnder(m_box->folder() + '/' + folder).join('|'); }

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void eachRowGetsAWorkbook()
    {
        m_box->sql("CREATE TABLE sales AS FROM (VALUES ('Köln/Süd', 1.50), ('Köln/Süd', 2.25), ('Oslo', "
                   "4.00)) t(branch, amount)");
        Job job = m_box->stepsJob("SELECT DISTINCT branch FROM sales ORDER BY ALL",
                                  {{"summary", "SELECT count(*) AS sales FROM sales WHERE branch = :branch"},
                                   {"detail", "FROM sales WHERE branch = :branch ORDER BY ALL"}},
                                  2);
        job.tasks << writeTask(
            "out/2027/{{input.branch}}.xlsx",
            {{.name = "{{input.branch}}", .source = "summary", .title = "Sales of {{input.branch}}"},
             {.source = "detail", .formats = {{"amount", "euro"}}, .totals = {"amount"}}});
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->outputs(run), "out/2027/Köln-Süd.xlsx,3 | out/2027/Oslo.xlsx,2");
        QProcess python;
        launchIn(m_box->folder(), python,
                 {"-X", "utf8", "-c",
                  "import openpyxl\n"
                  "for sheet in openpyxl.load_workbook('out/2027/Köln-Süd.xlsx', data_only=True):\n"
                  "    print(sheet.title, list(sheet.values))"},
                 qEnvironmentVariable("ROWCALL_PYTHON"));
        const Answer answer = finish(python);
        QCOMPARE(answer.out + answer.err,
                 "Köln-Süd [('Sales of Köln/Süd',), (None,), ('sales',), (2,)]\n"
                 "detail [('branch', 'amount'), ('Köln/Süd', 1.5), ('Köln/Süd', 2.25), ('Total', 3.75)]\n");
    }

    void aWholeLoopGoesIntoOneFile()
    {
        Job job = m_box->loopJob("SELECT range AS n FROM range(3)", "SELECT :n * 2 AS twice");
        job.tasks << writeTask("all.csv", {{.source = "loop"}}, {});
        job.tasks.last().dependsOn = {"loop"};
        QCOMPARE(m_box->output(m_box->run(job), "write"), "all.csv,3");
        QCOMPARE(m_box->read("all.csv"), "n,twice\n0,0\n1,2\n2,4\n");
    }

    void aValueIsAPathOnlyAloneOrInFront()
    {
        QCOMPARE(pathFor("{{input.x}}", "/srv/a/b.csv"), "/srv/a/b.csv");
        QCOMPARE(pathFor("{{input.x}}/{{input.x}}.csv", "../a"), "../a/..-a.csv");
        QCOMPARE(pathFor("{{input.x}}.csv", "a/b\\c:d*e?\"f<g>h|i"), "a-b-c-d-e--f-g-h-i.csv");
        QCOMPARE(pathFor("../out/{{input.x}}/a.csv", ".."), "../out/--/a.csv");
        QCOMPARE(pathFor("out/{{input.x}}/a.csv", "Acme Inc."), "out/Acme Inc-/a.csv");
        QCOMPARE(pathFor("out/{{input.x}}.csv", "Aux"), "out/Aux-.csv");
        QCOMPARE(pathFor("out/a{{input.x}}.csv", ""), "out/a.csv");
        for (const char *text :
             {"{{input.x}}", "{{input.x}}/a.csv", "out/{{input.x}}.csv", "out/{{input.x}}/a.csv"})
            VERIFY_FAILS(pathFor(text, ""), "{{input.x}} is empty");
    }

    void noValueLeadsOutOfTheFolder()
    {
        const QStringList pieces{".", "..", "/", "\\", " ", "a", "C:", "\n", "~", "\x01"};
        QRandomGenerator random(8);
        for (int round = 0; round < 500; ++round) {
            QString value = pieces[random.bounded(4)];
            for (int count = random.bounded(4); count > 0; --count)
                value += pieces[random.bounded(pieces.size())];
            const QString path = pathFor("out/{{input.x}}/a.csv", value);
            QVERIFY2(QDir::cleanPath(path) == path && path.count('/') == 2 && !path.contains('\\'),
                     qPrintable(path));
        }
    }

    void twoRowsNeverWriteOneFileEvenInARepair()
    {
        RunRecord run = m_box->run(jobFor("'a/b', 'c', 'A:B'", "out/{{input.name}}.csv"));
        for (int pass = 0; pass < 2; ++pass) {
            QCOMPARE(m_box->states(run), "success success failed");
            VERIFY_CONTAINS(m_box->iterations(run).last().attempt.error, "Row 1 writes out/A-B.csv already");
            run = m_box->repair(run.summary.id);
        }
        QCOMPARE(m_box->states(m_box->repair(run.summary.id, {{"loop", 1}})), "success success failed");
        QCOMPARE(filesIn("out"), "a-b.csv|c.csv");
        QCOMPARE(m_box->read("out/a-b.csv"), "name\na/b\n");
    }

    void norDoesANewRowWriteThatOfAnUnchangedOne()
    {
        for (const char *names : {"'a/b'", "'A:B', 'a/b'"}) {
            Job job = jobFor(names, "out/{{input.name}}.csv");
            job.task("loop")->loop.onlyChanged = true;
            m_box->run(job);
        }
        QCOMPARE(m_box->states(m_box->workspace().history().run(2)), "failed unchanged");
        QCOMPARE(m_box->read("out/a-b.csv"), "name\na/b\n");
    }

    void norDoTheyThroughTwoSteps()
    {
        Job job = jobFor("'a', 'a2'", "out/{{input.name}}.csv");
        job.tasks << writeTask("out/{{input.name}}2.csv", {{.source = "read"}});
        job.tasks.last().key = "again";
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->states(run), "success failed");
        QCOMPARE(m_box->read("out/a2.csv"), "name\na\n");
    }

    void aFailureLeavesTheOldFile()
    {
        m_box->write("out/a.xlsx", "last month");
        Job job = jobFor("'a'", "out/{{input.name}}.xlsx");
        setSheets(*job.task("write"), {{.source = "read"}, {.source = "read", .totals = {"nme"}}});
        VERIFY_CONTAINS(m_box->iterations(m_box->run(job)).first().attempt.error,
                        "out/a.xlsx was not written: Sheet read (2): There is no column nme.");
        QCOMPARE(m_box->read("out/a.xlsx"), "last month");
        QCOMPARE(filesIn("out"), "a.xlsx");
    }

    void rowcallsOwnFilesAreNotReplaced()
    {
        const QString settings = m_box->read("rowcall.json");
        QCOMPARE(m_box->states(
                     m_box->run(jobFor("'rowcall.json', 'x/../jobs/job.json', 'ok.json'", "{{input.name}}"))),
                 "failed failed success");
        QCOMPARE(m_box->read("rowcall.json"), settings);
    }

    void tryWritesNothing()
    {
        Workspace &workspace = m_box->workspace();
        JobPreview jobPreview(workspace,
                              workspace.snapshot("job", jobFor("'a', 'b'", "out/{{input.name}}.xlsx")));
        QCOMPARE(jobPreview.lastingEffect("write"), "");
        QCOMPARE(rowsText(jobPreview.tryRow("write", 2).last().output.rows()), "out/b.xlsx,1");
        QVERIFY(!QDir(m_box->folder()).exists("out"));
    }

    void mistakesAreFoundBeforeARun()
    {
        VERIFY_FAILS(m_box->run(jobFor("'a'", "out/{{input.name}}.xls")), "has to end in .csv, .xlsx");
        Job job = jobFor("'a'", "a.csv");
        const auto runWith = [&](const QList<SheetSettings> &sheets) {
            setSheets(*job.task("write"), sheets);
            m_box->run(job);
        };
        VERIFY_FAILS(runWith({}), "Choose the task whose rows");
        VERIFY_FAILS(runWith({{.source = "read"}, {.source = "read"}}), "Only an .xlsx file holds several");
        VERIFY_FAILS(runWith({{.source = "raed"}}), "There is no task raed");
        VERIFY_FAILS(runWith({{.source = "read", .formats = {{"name", "yen"}}}}), "There is no format yen");
    }

    void sheetsAreSavedAndFollowARenamedTask()
    {
        Job job = jobFromJson(jobToJson(jobFor("'a'", "a.csv")));
        edits::renameTask(job, "read", "query");
        QCOMPARE(sheetsOf(*job.task("write")).first().source, "query");
    }

    void sqlThatWritesAWorkbookIsPointedHere()
    {
        VERIFY_FAILS(m_box->sql("COPY (SELECT 1) TO 'x.xlsx'"), "a Write file task");
        VERIFY_FAILS(m_box->sql("COPY (SELECT 1) TO 'x' (FORMAT xlsx)"), "a Write file task");
    }

    void databricksHasNoSuchTask()
    {
        m_box->save(jobFor("'a'", "a.csv"));
        VERIFY_FAILS(exportJob(m_box->workspace(), "job", m_box->folder() + "/bundle"),
                     "no counterpart for these tasks of job: write (Write file).");
        QCOMPARE(filesIn("bundle"), "");
    }
};

ROWCALL_SUITE(WriteTaskTest)

} // namespace rowcall::test

#include "write_task_test.moc"
