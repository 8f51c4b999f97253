#include "model/data/files.h"
#include "model/data/wording.h"
#include "model/job/copy_type.h"
#include "model/job/write_type.h"
#include "tests/benchmarks/bare_loops.h"
#include "tests/support/servers.h"
#include "tests/support/window/driver.h"
#include "views/runs/iteration_model.h"

#include <QClipboard>
#include <QElapsedTimer>
#include <QProcess>
#include <QScrollBar>

#include <sys/resource.h>

namespace rowcall::test {
namespace {

double medianOf(int times, const std::function<double()> &measure)
{
    std::vector<double> results(times);
    std::ranges::generate(results, measure);
    std::ranges::sort(results);
    return results[results.size() / 2];
}

void report(const char *what, double figure, const char *unit)
{
    std::printf("%-66s %10.2f %s\n", what, figure, unit);
    std::fflush(stdout);
}

/// Until the run that is going has ended, and the window has had time to show that.
double longestStallOfRun(Driver &ui)
{
    QElapsedTimer sinceTick;
    sinceTick.start();
    qint64 longest = 0;
    QTimer ticker;
    ticker.callOnTimeout([&] { longest = std::max(longest, sinceTick.restart()); });
    ticker.start(2);
    QEventLoop loop;
    QObject::connect(&ui.project().workspace().history(), &History::runChanged, &loop,
                     [&](const RunRecord &run) {
                         if (!isActive(run.summary.status.state) && run.summary.parentId == 0)
                             QTimer::singleShot(1000, &loop, &QEventLoop::quit);
                     });
    loop.exec();
    return double(longest);
}

/// The whole process, with its output written to nowhere.
double commandMilliseconds(Sandbox &box, const QStringList &arguments)
{
    box.close();
    QProcess process;
    process.setWorkingDirectory(box.folder());
    process.setStandardOutputFile(QProcess::nullDevice());
    const double time = millisecondsOf([&] {
        process.start(ROWCALL_PROGRAM, arguments);
        process.waitForFinished(-1);
    });
    if (process.exitCode() != 0)
        throw Error(QString::fromUtf8(process.readAllStandardError()) + arguments.join(' '));
    return time;
}

/// Unlike QTest's waits, this never sleeps.
void spinUntil(const std::function<bool()> &condition)
{
    while (!condition())
        QTest::qWait(0);
}

double residentMegabytes()
{
    return readTextFile("/proc/self/statm").section(' ', 1, 1).toDouble() * 4096 / 1e6;
}

void fillSegments(Sandbox &box, int rows)
{
    box.sql(QString("INSERT OVERWRITE config.property_segments SELECT ['Urban Year-Round', 'Summer Getaway', "
                    "'Ski Resort'][1 + range % 3], "
                    "range % 300 FROM range(%1)")
                .arg(rows));
}

} // namespace

/// Prints the figures of docs/performance.md. It judges none of them.
class Benchmarks : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { Driver::checksModels = false; }

    void sqlLoops()
    {
        Sandbox box(WorkspaceContent::Tutorial);
        const auto run = [&] { return commandMilliseconds(box, {"run", "segment_analysis", "--json"}); };
        report("Tutorial job, as a command", medianOf(11, run), "ms");
        fillSegments(box, 10000);
        report("10,000 SQL iterations", 10000 / medianOf(3, run) * 1000, "iterations/s");
    }

    void againstABareLoop()
    {
        Sandbox box;
        const auto compare = [&](const char *what, int iterations, const QString &sql) {
            const QString inputs =
                QString("SELECT 'segment ' || range % 1000 AS kind, range % 300 AS low FROM range(%1)")
                    .arg(iterations);
            box.save(box.loopJob(inputs, sql, 2));
            const double own =
                medianOf(3, [&] { return commandMilliseconds(box, {"run", "job", "--json"}); });
            const double bare = medianOf(3, [&] {
                return bareLoopMilliseconds(box.folder() + "/data/workspace.duckdb", iterations, sql);
            });
            report(what, own, "ms");
            report("    the bare loop", bare, "ms");
            report("    ratio", bare / own, "times");
        };
        box.sql("CREATE TABLE large AS SELECT 'segment ' || hash(range) % 1000 AS kind, (hash(-range) % "
                "40000 / 100)::DECIMAL(10, 2) AS price FROM range(2000000);"
                "CREATE TABLE small AS FROM large LIMIT 20000; CREATE TABLE sink (kind TEXT, low BIGINT)");
        const QString analysis = "SELECT :kind AS kind, count(*) AS n, round(avg(price), 2) AS mean FROM %1 "
                                 "WHERE kind = :kind AND price >= :low";
        compare("1,000 iterations over 2,000,000 rows", 1000, analysis.arg("large"));
        compare("10,000 iterations over 20,000 rows", 10000, analysis.arg("small"));
        compare("5,000 iterations that cannot be batched", 5000, analysis.arg("small") + " AND random() < 2");
        compare("5,000 iterations that INSERT", 5000, "INSERT INTO sink VALUES (:kind, :low)");
    }

    void workbooks()
    {
        Sandbox box;
        box.sql(
            "CREATE TABLE sales AS SELECT range AS id, range % 1000 AS branch, DATE '2027-01-01' + "
            "(hash(range) % 28)::INT AS day, "
            "'product ' || hash(-range) % 20 AS product, 'customer ' || hash(range) % 1000000 AS customer, "
            "(hash(range) % 400000 / 100)::DECIMAL(10, 2) AS amount FROM range(2000000)");
        Job job = box.stepsJob(
            "SELECT range AS branch FROM range(200)",
            {{"summary",
              "SELECT product, count(*), sum(amount) FROM sales WHERE branch = :branch GROUP BY ALL"},
             {"detail", "FROM sales WHERE branch = :branch"}},
            2);
        Task write{.key = "write", .type = &writeType(), .parent = "loop"};
        write.settings.setText("path", "out/{{input.branch}}.xlsx");
        setSheets(write, {{.source = "summary"}, {.source = "detail", .totals = {"amount"}}});
        job.tasks << write;
        box.save(job);
        const double own = medianOf(3, [&] { return commandMilliseconds(box, {"run", "job"}); });
        const double bare = millisecondsOf([&] {
            QCOMPARE(QProcess::execute(qEnvironmentVariable("ROWCALL_PYTHON"),
                                       {ROWCALL_FIXTURES "/bare_workbooks.py", box.folder() + "/out"}),
                     0);
        });
        report("200 workbooks of 2,000 rows, out of 2,000,000", own, "ms");
        report("    XlsxWriter on two processes", bare, "ms");
        report("    ratio", bare / own, "times");
    }

    void stepsAgainstOneScript()
    {
        const auto compare = [](const char *what, int iterations, const QStringList &statements) {
            const auto time = [&](const QList<std::pair<QString, QString>> &steps) {
                Sandbox box;
                box.sql(
                    "CREATE TABLE source AS SELECT range % 2000 AS n, range / 7 AS price FROM range(20000);"
                    "CREATE TABLE sink (n BIGINT, price DOUBLE); CREATE TABLE marks (n BIGINT)");
                box.save(box.stepsJob(QString("SELECT range AS n FROM range(%1)").arg(iterations), steps, 2));
                return commandMilliseconds(box, {"run", "job", "--json"});
            };
            QList<std::pair<QString, QString>> steps;
            for (const QString &statement : statements)
                steps.append({"step" + QString::number(steps.size()), statement});
            const double script = medianOf(3, [&] { return time({{"body", statements.join(';')}}); });
            const double own = medianOf(3, [&] { return time(steps); });
            report(what, own, "ms");
            report("    as one script", script, "ms");
            report("    cost", own / script, "times");
        };
        compare("2,000 rows that load, check and mark", 2000,
                {"INSERT INTO sink FROM source WHERE n = :n", "FROM sink WHERE n = :n AND price < 0",
                 "INSERT INTO marks VALUES (:n)"});
        compare("10,000 rows of three INSERTs", 10000,
                {"INSERT INTO sink VALUES (:n, 1)", "INSERT INTO sink VALUES (:n, 2)",
                 "INSERT INTO marks VALUES (:n)"});
    }

    void unchangedRows()
    {
        Sandbox box;
        box.sql("CREATE TABLE customers AS SELECT range AS id, 'customer ' || hash(range) % 1000000 AS name, "
                "DATE '2026-01-01' + (range % 365)::INT AS since FROM range(1000000)");
        Job job = box.loopJob("FROM customers", "SELECT :id", 2);
        job.task("loop")->loop.key = {"id"};
        job.task("loop")->loop.onlyChanged = true;
        box.save(job);
        report("1,000,000 new rows", commandMilliseconds(box, {"run", "job"}) / 1000, "s");
        report("1,000,000 unchanged rows",
               medianOf(3, [&] { return commandMilliseconds(box, {"run", "job"}); }) / 1000, "s");
        report("    printing each as JSON", commandMilliseconds(box, {"run", "job", "--json"}) / 1000, "s");
        box.sql("UPDATE customers SET name = 'new' WHERE id % 10000 = 0");
        report("    with 100 of them changed", commandMilliseconds(box, {"run", "job"}) / 1000, "s");
    }

    void onPostgres()
    {
        const PostgresServer server(true);
        server.sql("CREATE TABLE plain AS SELECT 'segment ' || n % 1000 AS kind, (n * 7919 % 40000 / "
                   "100.0)::numeric(10, 2) AS price FROM generate_series(1, 20000) n;"
                   "CREATE TABLE indexed AS TABLE plain; CREATE INDEX ON indexed (kind); CREATE TABLE sink "
                   "(kind text, low bigint); ANALYZE");
        Sandbox box;
        box.add(server.settings("pg"));
        box.add(server.settings("odbc"));
        const auto compare = [&](const char *what, int iterations, const QString &sql) {
            const QString inputs =
                QString("SELECT 'segment ' || range % 1000 AS kind, range % 300 AS low FROM range(%1)")
                    .arg(iterations);
            const double bare =
                medianOf(3, [&] { return barePostgresLoopMilliseconds(server.port(), iterations, sql); });
            report(what, bare, "ms in the bare loop");
            for (const QString id : {"pg", "odbc"}) {
                box.save(on(id, box.loopJob(inputs, sql, 2)));
                const double own =
                    medianOf(3, [&] { return commandMilliseconds(box, {"run", "job", "--json"}); });
                report(qPrintable("    Rowcall, through " + id), own, "ms");
                report("        ratio", bare / own, "times");
            }
        };
        const QString analysis = "SELECT :kind AS kind, count(*) AS n, round(avg(price), 2) AS mean FROM %1 "
                                 "WHERE kind = :kind AND price >= :low";
        compare("5,000 queries that scan 20,000 rows", 5000, analysis.arg("plain"));
        compare("50,000 queries that use an index", 50000, analysis.arg("indexed"));
        compare("10,000 INSERTs, each committed", 10000, "INSERT INTO sink VALUES (:kind, :low)");
    }

    void copyFromPostgres()
    {
        const PostgresServer server(true);
        server.sql("CREATE TABLE orders AS SELECT n::bigint AS id, 'customer ' || n % 100000 AS name, (n % "
                   "100000 / 100.0)::numeric(10, 2) AS amount,"
                   "DATE '2020-01-01' + n % 2000 AS day, TIMESTAMP '2026-01-01' + n * interval '1 s' AS "
                   "changed, md5(n::text) AS note "
                   "FROM generate_series(1, 2000000) AS n");
        server.sql("VACUUM ANALYZE orders");
        Sandbox box;
        box.add(server.settings("pg"));
        Task copy{.key = "copy", .type = &copyType()};
        copy.settings = JsonObject(Value::record({{"from_warehouse_id", Value::text("pg")},
                                                  {"from_table", Value::text("orders")},
                                                  {"table", Value::text("orders")},
                                                  {"watermark", Value::text("changed")}}));
        box.save({.tasks = {copy}});
        const double bare =
            medianOf(3, [&] { return barePostgresCopyMilliseconds(server.port(), "orders"); });
        const double own = medianOf(3, [&] {
            box.close();
            QFile::remove(box.folder() + "/data/workspace.duckdb");
            return commandMilliseconds(box, {"run", "job"});
        });
        report("Copying 2,000,000 rows of 6 columns", own, "ms");
        report("    a bare binary COPY to nowhere", bare, "ms");
        report("    cost", own / bare, "times");
        server.sql("INSERT INTO orders SELECT id, name, amount, day, changed + interval '1 year', note FROM "
                   "orders LIMIT 10000");
        report("    10,000 new rows afterwards", commandMilliseconds(box, {"run", "job"}), "ms");
        rusage commands{};
        getrusage(RUSAGE_CHILDREN, &commands);
        report("Most memory of any command so far", double(commands.ru_maxrss) / 1000, "MB");
    }

    void notebookLoops()
    {
        Sandbox box(WorkspaceContent::Tutorial);
        const auto run = [&] {
            return commandMilliseconds(box, {"run", "segment_analysis_notebook", "--json"});
        };
        fillSegments(box, 3000);
        report("3,000 notebook iterations", 3000 / medianOf(3, run) * 1000, "iterations/s");
        const QString path = "notebooks/run_segment_analysis.py";
        box.write(path, box.read(path) + "import pandas\n");
        report("3,000 notebook iterations that import pandas", 3000 / medianOf(3, run) * 1000,
               "iterations/s");
    }

    void historyCommands()
    {
        Sandbox box;
        box.sql("CREATE TABLE orders AS SELECT range % 50000 AS customer, DATE '2026-01-01' + (range % "
                "365)::INT AS day, range % 977 / 8 AS amount FROM range(200000)");
        const RunRecord run =
            box.run(box.loopJob("SELECT range AS id FROM range(50000)",
                                "SELECT day, amount FROM orders WHERE customer = :id ORDER BY day", 2));
        QCOMPARE(run.summary.status.state, State::Success);
        const QList<QStringList> calls{{"show", "1"},
                                       {"show", "1", "--json"},
                                       {"results", "1", "loop", "-o", "out.csv"},
                                       {"results", "1", "loop", "-o", "out.parquet"},
                                       {"results", "1", "loop", "-o", "out.xlsx"},
                                       {"repair", "1", "--task", "loop", "--iteration", "7", "--json"}};
        for (const QStringList &call : calls)
            report(qPrintable(call.join(' ')), medianOf(3, [&] { return commandMilliseconds(box, call); }),
                   "ms");
    }

    void csvImport()
    {
        Sandbox box;
        box.sql("COPY (SELECT range AS id, 'customer ' || hash(range) % 100000 AS name, (hash(range) % "
                "100000 / 100)::DECIMAL(10, 2) AS amount, "
                "DATE '2020-01-01' + (range % 2000)::INT AS day, range % 3 = 0 AS flag, md5(range::TEXT) AS "
                "note FROM range(2000000)) TO 'big.csv';"
                "COPY (SELECT * REPLACE (replace(amount::TEXT, '.', ',') AS amount, strftime(day, "
                "'%d.%m.%Y') AS day) FROM 'big.csv') TO 'german.csv' (DELIMITER ';')");
        const auto import = [&](const QString &file) {
            return medianOf(3, [&] {
                box.close();
                QFile::remove(box.folder() + "/data/workspace.duckdb");
                return commandMilliseconds(box, {"import", file, "--table", "t"});
            });
        };
        const double direct = medianOf(3, [] {
            return bareStatementsMilliseconds("direct.duckdb", {"CREATE TABLE t AS FROM 'big.csv'"});
        });
        report("DuckDB alone, reading a CSV of 2,000,000 rows", direct, "ms");
        report("Importing that file", import("big.csv"), "ms");
        const double german = import("german.csv");
        report("Importing it with semicolons, decimal commas and dotted dates", german, "ms");
        report("That, as a multiple of DuckDB alone on the plain file", german / direct, "times");
    }

    void loadFiles()
    {
        Sandbox box;
        box.sql(
            "COPY (SELECT range % 1000 AS file, range AS id, 'customer ' || hash(range) % 100000 AS name, "
            "(hash(range) % 100000 / 100)::DECIMAL(10, 2) AS amount, DATE '2020-01-01' + (range % 2000)::INT "
            "AS day "
            "FROM range(1000000) ORDER BY file) TO 'drop' (FORMAT csv, PARTITION_BY file)");
        QStringList statements;
        for (const QString &file : filesUnder(box.folder() + "/drop")) {
            const QString path = quoteString("drop/" + file);
            statements
                << (statements.isEmpty() ? "CREATE TABLE t AS " : "INSERT INTO t ")
                       + QString("SELECT *, %1 AS source_file FROM read_csv(%1, hive_partitioning = false)")
                             .arg(path);
        }
        // In a raw string, moc would take the pattern for the start of a comment.
        box.write("jobs/job.json",
                  QString(R"({"tasks": [{"task_key": "files", "files_task": {"pattern": "%1"}},
            {"task_key": "loop", "depends_on": [{"task_key": "files"}], "for_each_task": {
             "inputs": "{{tasks.files.output.rows}}", "concurrency": 2, "task": {"task_key": "load",
             "load_task": {"path": "{{input.path}}", "table": "t", "file_column": "source_file"}}}}]})")
                      .arg("drop/**"));
        const double bare = bareStatementsMilliseconds("direct.duckdb", statements);
        const double loaded = medianOf(3, [&] {
            box.sql("DROP TABLE IF EXISTS t");
            return commandMilliseconds(box, {"run", "job"});
        });
        QCOMPARE(box.sql("SELECT count(*) FROM t"), "1000000");
        report("A bare DuckDB loop over 1,000 CSV files of 1,000 rows", bare, "ms");
        report("List files and Load file on those, at concurrency 2", loaded, "ms");
        report("That, as a multiple of the bare loop", loaded / bare, "times");
    }

    void clickToLastRow()
    {
        Sandbox box(WorkspaceContent::Tutorial);
        std::optional<Driver> ui;
        report("Opening the tutorial, until its control table shows", millisecondsOf([&] {
                   ui.emplace(box);
                   spinUntil([&] { return ui->visibleText().contains("control table · 3 rows"); });
               }),
               "ms");
        int runs = 0;
        report("Tutorial job, from F5 to the last row",
               medianOf(11,
                        [&] {
                            const QString heading = "Run " + QString::number(++runs);
                            QTest::qWait(200);
                            return millisecondsOf([&] {
                                ui->press("F5");
                                spinUntil([&] {
                                    return ui->visibleText().contains(heading
                                                                      + " of segment_analysis: Succeeded")
                                           && ui->visibleText().contains("Succeeded 3");
                                });
                                spinUntil([&] {
                                    return ui->cells("Iterations", {1}) == "Succeeded;Succeeded;Succeeded";
                                });
                            });
                        }),
               "ms");
    }

    void bigTable()
    {
        Sandbox box;
        box.sql("CREATE TABLE big AS SELECT range AS id, 'name ' || range AS name, range / 7 AS x FROM "
                "range(10000000); CREATE TABLE small (id INT, name TEXT, x DOUBLE)");
        Driver ui(box);
        const auto shows = [&](int row) {
            return ui.find<GridView>("Table main.big").model()->index(row, 1).data().isValid();
        };
        report("Opening a table of 10,000,000 rows", millisecondsOf([&] {
                   ui.open("big");
                   spinUntil([&] { return shows(0); });
                   ui.window().repaint();
               }),
               "ms");
        const double memory = residentMegabytes();
        int row = 0;
        report("Jumping to another place in it",
               medianOf(301,
                        [&] {
                            row = (row + 3333331) % 10000000;
                            return millisecondsOf([&] {
                                ui.find<GridView>("Table main.big").verticalScrollBar()->setValue(row);
                                spinUntil([&] { return shows(row); });
                                ui.window().repaint();
                            });
                        }),
               "ms");
        report("Memory that those 301 jumps add", residentMegabytes() - memory, "MB");

        QString text;
        for (int i = 0; i < 100000; ++i)
            text += QString("%1\tname %1\t%1.5\r\n").arg(i);
        QApplication::clipboard()->setText(text);
        ui.open("small");
        ui.clickCell("Table main.small", 0, 0);
        report("Pasting and saving 100,000 rows", millisecondsOf([&] {
                   ui.press("Ctrl+V, Ctrl+S");
                   spinUntil([&] { return !ui.visibleText().contains("Sav"); });
               }),
               "ms");
        QCOMPARE(ui.sql("SELECT count(*) FROM small"), "100000");
    }

    void bigJob()
    {
        Sandbox box;
        Job job;
        for (int i = 0; i < 500; ++i) {
            job.tasks << box.sqlTask(
                "t", "SELECT 1",
                i < 20 ? QStringList() : QStringList{job.tasks[i - 20].key, job.tasks[i - 19 + i % 3].key});
            job.tasks.last().key += QString::number(i);
        }
        box.save(job);
        Driver ui(box);
        QWidget &ground = *ui.canvas().viewport();
        const QPoint start = ui.pointOn("t250");
        ui.drag(ground, start, start + QPoint(20, 20), true);
        int step = 0;
        report("A frame of a drag in a job of 500 tasks, all in view",
               medianOf(51,
                        [&] {
                            return millisecondsOf(
                                [&] { ui.mouse(QTest::MouseMove, ground, start + QPoint(20 + ++step, 20)); });
                        }),
               "ms");
        report("Letting go, which is one edit of that job",
               millisecondsOf([&] { ui.mouse(QTest::MouseRelease, ground, start + QPoint(20 + step, 20)); }),
               "ms");
    }

    void millionIterations()
    {
        Sandbox box;
        for (const int count : {100'000, 1'000'000}) {
            box.save(box.loopJob(
                QString("SELECT range AS n, 'customer ' || hash(range) % 1000000 AS name FROM range(%1)")
                    .arg(count),
                "SELECT :n", 2));
            report(qPrintable(grouped(count) + " iterations of a trivial query"),
                   commandMilliseconds(box, {"run", "job", "--json"}) / 1000, "s");
        }
        rusage commands{};
        getrusage(RUSAGE_CHILDREN, &commands);
        report("Most memory of any command so far", double(commands.ru_maxrss) / 1000, "MB");
        Driver ui(box);
        GridView *grid = nullptr;
        const auto cell = [&grid](int column) { return grid->model()->index(0, column).data().toString(); };
        report("Opening the workspace's last run", millisecondsOf([&] {
                   ui.press("Ctrl+2");
                   grid = &ui.find<GridView>("Iterations");
                   spinUntil([&] { return cell(1) == "Succeeded" && !cell(3).isEmpty(); });
               }),
               "ms");
        spinUntil([&] { return grid->model()->index(999999, 1).data().isValid(); });
        auto &model = static_cast<IterationModel &>(grid->gridModel());
        const auto arranging = [&](const std::function<void()> &ask) {
            QEventLoop loop;
            connect(&model, &IterationModel::arranged, &loop, &QEventLoop::quit);
            return millisecondsOf([&] {
                ask();
                loop.exec();
            });
        };
        report("Sorting it by a text input", arranging([&] { model.sortBySection(3); }), "ms");
        report("Sorting it by duration", arranging([&] { model.sortBySection(5); }), "ms");
        report("Filtering it by text", arranging([&] { model.setTextFilter("Customer 4711"); }), "ms");
        report("Reading its results", millisecondsOf([&] {
                   ui.press("Ctrl+4");
                   spinUntil([&] { return ui.find<GridView>("Results").model()->rowCount() > 0; });
               }),
               "ms");
        report("Most memory of the process",
               readTextFile("/proc/self/status").section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1000,
               "MB");
    }

    void stallsDuringARun()
    {
        Sandbox box;
        box.save(box.loopJob("SELECT range AS n FROM range(100000)", "SELECT :n", 2));
        Driver ui(box);
        ui.press("F5");
        ui.find<GridView>("Iterations");
        report("Longest stall of the window during 100,000 iterations", longestStallOfRun(ui), "ms");
    }

    void stallsDuringChildRuns()
    {
        Sandbox box;
        box.save({.name = "Child", .tasks = {box.sqlTask("only", "SELECT 1")}}, "child");
        Job parent = box.loopJob("SELECT range AS n FROM range(2000)", "SELECT 1", 2);
        *parent.task("body") = {
            .key = "body", .type = &TaskType::runJob(), .parent = "loop", .path = "child"};
        parent.name = "Parent";
        box.save(parent);
        Driver ui(box);
        ui.project().navigator().show({Item::Job, "child"});
        ui.press("Ctrl+2");
        ui.project().workspace().engine().start("job");
        report("Longest stall of a child job's page during 2,000 runs", longestStallOfRun(ui), "ms");
    }

    void stallsDuringUnchangedRows()
    {
        Sandbox box;
        Job job = box.loopJob("SELECT range AS n FROM range(1000000)", "SELECT :n", 2);
        job.task("loop")->loop.onlyChanged = true;
        box.run(job);
        Driver ui(box);
        ui.press("F5");
        report("Longest stall while 1,000,000 unchanged rows are passed over", longestStallOfRun(ui), "ms");
    }
};

ROWCALL_SUITE(Benchmarks)

} // namespace rowcall::test

int main(int argc, char *argv[])
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return rowcall::test::runSuites(QStringList{argv[0], "main", "-silent"}
                                    + QApplication::arguments().mid(1));
}

#include "main.moc"
