#include "model/job/job_json.h"
#include "model/run/job_check.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class LoadTaskTest : public QObject
{
    Q_OBJECT

    static Job jobOf(const QString &tasks)
    {
        return jobFromJson(QString("{'tasks': [" + tasks + "]}").replace('\'', '"'));
    }
    static Job loadJob(const QString &members)
    {
        return jobOf("{'task_key': 'load', 'load_task': {" + members + "}}");
    }

    /// Each new or changed file is loaded, checked and marked.
    Job dropFolderJob(const QString &warehouse, int concurrency = 1)
    {
        m_box->write("queries/bad.sql", "SELECT * FROM deliveries WHERE price < 0 AND source_file = :path");
        m_box->write("queries/mark.sql", "INSERT INTO marks VALUES (:path, :n)");
        m_box->sql("DROP TABLE IF EXISTS deliveries; DROP TABLE IF EXISTS marks; CREATE TABLE marks (path "
                   "TEXT, n INT)",
                   warehouse);
        return jobOf(QString(R"({'task_key': 'files', 'files_task': {'pattern': 'drop/*.csv'}},
            {'task_key': 'loop', 'depends_on': [{'task_key': 'files'}], 'for_each_task': {
             'inputs': '{{tasks.files.output.rows}}', 'concurrency': %2, 'rowcall': {'key': ['path'], 'only_changed': true}, 'steps': [
              {'task_key': 'load', 'load_task': {'warehouse_id': '%1', 'path': '{{input.path}}', 'table': 'deliveries',
                                                 'file_column': 'source_file'}},
              {'task_key': 'check', 'check_task': {'warehouse_id': '%1', 'file': {'path': 'queries/bad.sql'},
                                                   'parameters': {'path': '{{input.path}}'}}},
              {'task_key': 'mark', 'sql_task': {'warehouse_id': '%1', 'file': {'path': 'queries/mark.sql'},
                                                'parameters': {'path': '{{input.path}}', 'n': '{{tasks.load.values.rows}}'}}}]}})")
                         .arg(warehouse)
                         .arg(concurrency));
    }

    JobPreview previewOf(const Job &job)
    {
        return {m_box->workspace(), m_box->workspace().snapshot("job", job), {}};
    }

    QString problemsOf(const Job &job)
    {
        QStringList messages;
        for (const Problem &problem : JobCheck(m_box->workspace(), m_box->workspace().snapshot("job", job))
                                          .checkCode(JobCheck::Reach::Servers))
            messages << problem.message;
        return messages.join('\n');
    }

    std::optional<Sandbox> m_box;
    std::optional<PostgresServer> m_postgres;
    std::optional<MariaDbServer> m_mariaDb;

private slots:
    void init() { m_box.emplace(); }

    void aBadFileFailsAloneAndLoadsOnceCorrected_data()
    {
        QTest::addColumn<QString>("warehouse");
        for (const char *id : {"local", "pg", "odbc", "mariadb"})
            QTest::newRow(id) << id;
    }

    void aBadFileFailsAloneAndLoadsOnceCorrected()
    {
        QFETCH(const QString, warehouse);
        if (warehouse == "mariadb")
            m_box->add(m_mariaDb.emplace().settings());
        else if (warehouse != "local")
            m_box->add((m_postgres ? *m_postgres : m_postgres.emplace()).settings(warehouse));
        const Job job = dropFolderJob(warehouse);
        const auto stored = [&] {
            return m_box->sql("SELECT item, source_file FROM deliveries ORDER BY item", warehouse) + " | "
                   + m_box->sql("SELECT * FROM marks ORDER BY path, n", warehouse);
        };
        m_box->write("drop/a.csv", "item,price\nbad,-1.5\n");
        m_box->write("drop/b[1].csv", "item,price\nb,5000.5\n");
        m_box->write("drop/c.csv", "Price;Item\n5.000,25;c\n");
        m_box->write("drop/d.csv", "item,price\nd,1\ne,cheap\n");
        const RunRecord first = m_box->run(job);
        QCOMPARE(m_box->states(first), "failed success success failed");
        VERIFY_CONTAINS(m_box->iterations(first).last().attempt.error,
                        "drop/d.csv: Line 3, column price: “cheap”");
        QCOMPARE(stored(), "b,drop/b[1].csv;c,drop/c.csv | drop/b[1].csv,1;drop/c.csv,1");
        QCOMPARE(m_box->sql("SELECT item FROM deliveries WHERE price = 5000.25", warehouse), "c");

        m_box->write("drop/a.csv", "item,price\na,1\n");
        m_box->write("drop/c.csv", "item,price\nc2,2\nc3,3\n");
        QFile::remove(m_box->folder() + "/drop/d.csv");
        QCOMPARE(m_box->states(m_box->run(job)), "success unchanged success");
        QCOMPARE(stored(), "a,drop/a.csv;b,drop/b[1].csv;c2,drop/c.csv;c3,drop/c.csv | "
                           "drop/a.csv,1;drop/b[1].csv,1;drop/c.csv,1;drop/c.csv,2");
    }

    void filesThatAreLoadedTogetherCreateAndWidenOneTable()
    {
        for (int number = 0; number < 24; ++number)
            m_box->write(QString("drop/%1.csv").arg(number),
                         "item,price\nx,1" + QString(".0625").left(number % 3 == 0 ? 0 : number % 4 + 2)
                             + '\n');
        QCOMPARE(m_box->run(dropFolderJob("local", 4)).summary.status.state, State::Success);
        QCOMPARE(m_box->sql("SELECT count(*), count(DISTINCT source_file), max(price) FROM deliveries"),
                 "24,24,1.0625");
    }

    void replacesAndUpdatesInAnyCatalog()
    {
        m_box->sql("CREATE CATALOG shop");
        const QString members = "'path': 'in.csv', 'table': 'shop.lists.t', ";
        m_box->write("in.csv", "k,v\n1,a\n2,b\n");
        QCOMPARE(m_box->output(m_box->run(loadJob(members + "'mode': 'replace'")), "load"), "2");
        m_box->run(loadJob(members + "'mode': 'replace'"));
        m_box->write("in.csv", "k,v\n2,new\n3,c\n");
        m_box->run(loadJob(members + "'mode': 'update', 'key': ['k']"));
        QCOMPARE(m_box->sql("FROM shop.lists.t ORDER BY k"), "1,a;2,new;3,c");
    }

    void aFileReplacesOnlyItsOwnRowsHoweverItIsNamed()
    {
        m_box->write("a.csv", "k\n1\n");
        m_box->write("b.csv", "k\n2\n");
        for (const QString &path : QStringList{"b.csv", "a.csv", m_box->folder() + "/a.csv", "./a.csv"})
            m_box->run(
                loadJob("'path': '" + path + "', 'table': 't', 'mode': 'replace', 'file_column': 'f'"));
        QCOMPARE(m_box->sql("FROM t ORDER BY k"), "1,./a.csv;2,b.csv");
    }

    void aQuestionNamesTheSettingThatAnswersIt()
    {
        m_box->sql("CREATE TABLE t (k INT)");
        m_box->write("in.csv", "k,v\n1,a\n");
        const QString members = "'path': 'in.csv', 'table': 't'";
        VERIFY_CONTAINS(previewOf(loadJob(members))
                            .tryRow("load", 0, [](int, const TaskOutput &) {})
                            .first()
                            .error->message(),
                        R"(Ignore the column: set "new_columns" to "ignore" in the task.)");
        const Job adding = loadJob(members + ", 'new_columns': 'add'");
        QCOMPARE(previewOf(adding).tryRow("load", 0, [](int, const TaskOutput &) {}).first().output.log,
                 "1 row loaded into main.t\nAdded to the table: v.");
        QCOMPARE(m_box->sql("SELECT column_name FROM (DESCRIBE t)"), "k");
        m_box->run(adding);
        QCOMPARE(m_box->sql("FROM t"), "1,a");
    }

    void withoutATableItIsALookup()
    {
        m_box->write("queries/body.sql", "SELECT :zip AS zip");
        const Job job = jobOf(
            R"({'task_key': 'list', 'load_task': {'path': 'list.csv', 'header_row': 2, 'types': {'zip': 'text'}}},
            {'task_key': 'loop', 'depends_on': [{'task_key': 'list'}], 'for_each_task': {'inputs': '{{tasks.list.output.rows}}',
             'task': {'task_key': 'body', 'sql_task': {'file': {'path': 'queries/body.sql'}, 'parameters': {'zip': '{{input.zip}}'}}}}})");
        m_box->write("list.csv", "Branches\nzip\n1.10\n");
        QCOMPARE(rowsText(previewOf(job).inputs("loop", 10).rows), "1.10");
        m_box->write("list.csv", "Branches\nzip\n1.10\n1.1\n");
        QCOMPARE(m_box->outputs(m_box->run(job)), "1.10 | 1.1");
        VERIFY_FAILS(previewOf(loadJob("'path': 'list.csv', 'table': 't'")).preview("load", 10),
                     "known only when the job runs");
    }

    void wrongSettingsAreProblems()
    {
        QCOMPARE(problemsOf(loadJob("")), "Choose the file to load.");
        QCOMPARE(problemsOf(loadJob("'path': 'a', 'table': 't', 'mode': 'update'")),
                 "Updating needs a key column.");
        QCOMPARE(problemsOf(loadJob("'path': 'a', 'file_column': 'f'")),
                 "Name the table that gets the rows.");
        VERIFY_CONTAINS(problemsOf(loadJob("'path': 'a', 'totals': 'drop'")), "keep, skip");
        VERIFY_CONTAINS(problemsOf(loadJob("'path': 'a', 'types': {'k': 'word'}")),
                        "A column's type is one of");
        VERIFY_CONTAINS(problemsOf(loadJob("'path': 'a', 'table': 't; DROP TABLE u'")), "name");
    }

    void readingAWorkbookInSqlPointsHere()
    {
        VERIFY_FAILS(m_box->sql("FROM read_xlsx('a.xlsx')"), "Load file");
        m_box->write("a.xlsx", "");
        VERIFY_FAILS(m_box->sql("FROM 'a.xlsx'"), "Load file");
    }
};

ROWCALL_SUITE(LoadTaskTest)

} // namespace rowcall::test

#include "load_task_test.moc"
