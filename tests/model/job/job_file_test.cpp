#include "model/data/json.h"
#include "model/job/job_json.h"
#include "model/job/template.h"
#include "model/run/job_check.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class JobFileTest : public QObject
{
    Q_OBJECT

    QString problemsOf(const Job &job)
    {
        const JobSnapshot snapshot = m_box.workspace().snapshot("job", job);
        QStringList lines;
        for (const Problem &problem : JobCheck(m_box.workspace(), snapshot).checkAll(lines))
            lines << problem.describe(snapshot.key);
        return lines.join('\n');
    }

    Job validJob() const { return m_box.loopJob("SELECT 1 AS x", "SELECT :x"); }

    Sandbox m_box;

private slots:
    void unknownFieldsSurviveInTheirPlace()
    {
        const QByteArray json = R"({"zeta":12345678901234567.89,"name":"价格","tasks":[
            {"note":[1,{"b":2,"a":1}],"task_key":"a","sql_task":{"file":{"source":"GIT","path":"q.sql"},"x":1},"rowcall":{"tag":1}},
            {"task_key":"b","depends_on":[{"task_key":"a","hint":"true"}],"dbt_task":{"commands":["run"]}}],
            "parameters":[{"name":"p","default":"1","hint":"h"}],"alpha":null})";
        QCOMPARE(jobToJson(jobFromJson(json)), QString::fromUtf8(toIndentedJson(parseJson(json))));
    }

    void aBrokenFileNamesFileTaskAndCause_data()
    {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *json, const char *message) {
            QTest::newRow(message) << json << message;
        };
        row("{\n\"tasks\": [,]}", "Not valid JSON at line 2");
        row("[]", "Expected a JSON object");
        row(R"({"tasks": 3})", "\"tasks\" must be a list of objects");
        row(R"({"tasks": [{}]})", "Task number 1 has no \"task_key\"");
        row(R"({"tasks": [{"task_key": "a"}]})", "task a: It has no type");
        row(R"({"tasks": [{"task_key": "a", "for_each_task": {"concurrency": "many"}}]})",
            "task a: \"concurrency\" must be");
        row(R"({"tasks": [{"task_key": "a", "sql_task": {}}, {"task_key": "a"}]})",
            "task a: Two tasks have this key");
        row(R"({"tasks": [{"task_key": "a", "run_if": "ALL_DON", "sql_task": {}}]})",
            "task a: There is no \"run_if\" rule");
        row(R"({"tasks": [{"task_key": "a", "dbt_task": {}}]})",
            "task a: Rowcall cannot run a task of the type dbt_task");
    }

    void aBrokenFileNamesFileTaskAndCause()
    {
        QFETCH(const QString, json);
        QFETCH(const QString, message);
        m_box.write("jobs/job.json", json);
        VERIFY_FAILS(m_box.workspace().engine().start("job"), "jobs/job.json: " + message);
        QVERIFY(m_box.workspace().history().runs().isEmpty());
    }

    void findsStructuralProblems()
    {
        QCOMPARE(problemsOf(validJob()), "");
        const auto with = [this](const std::function<void(Job &)> &change) {
            Job job = validJob();
            change(job);
            return problemsOf(job);
        };
        VERIFY_CONTAINS(with([](Job &job) { job.task("lookup")->dependsOn << "loop"; }),
                        "cycle: lookup → loop → lookup");
        VERIFY_CONTAINS(with([](Job &job) { job.task("loop")->dependsOn << "lokup"; }),
                        "Did you mean lookup?");
        VERIFY_CONTAINS(with([](Job &job) { job.task("loop")->dependsOn.clear(); }),
                        "lookup is not upstream");
        VERIFY_CONTAINS(with([](Job &job) { job.task("loop")->loop.concurrency = 101; }), "from 1 to 100");
        VERIFY_CONTAINS(with([](Job &job) { job.task("loop")->loop.inputs = "[1,"; }),
                        "task loop: Not valid JSON");
        VERIFY_CONTAINS(with([](Job &job) { job.task("body")->path = "queries/gone.sql"; }),
                        "jobs/job.json: task body: queries/gone.sql: The file does not exist.");
        VERIFY_CONTAINS(with([](Job &job) { job.task("body")->parameters.clear(); }), "The marker :x");
        VERIFY_CONTAINS(with([](Job &job) { job.task("body")->warehouse = "locl"; }), "Did you mean local?");
        VERIFY_CONTAINS(with([](Job &job) { job.parameters = {{"x", "1"}}; }), "would hide");
        VERIFY_CONTAINS(with([](Job &job) { job.tasks.removeLast(); }), "no task to run");
        VERIFY_CONTAINS(problemsOf(m_box.loopJob("SELECT 1 AS x", "SELECT :x\nFORM t u")),
                        "body.sql, line 2: Parser Error");
    }

    void suggestsForMisspeltReferences_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *text, const char *message) {
            QTest::newRow(text) << text << message;
        };
        row("{{item}}", "Did you mean {{input}}?");
        row("{{inptu.x}}", "Did you mean {{input.x}}?");
        row("{{input.y}}", "There is no key y");
        row("{{input.my col}}", "backticks");
        row("{{tasks.lokup.output.rows}}", "Did you mean lookup?");
        row("{{tasks.lookup.output.row}}", "Did you mean {{tasks.lookup.output.rows}}?");
        row("{{tasks.loop.result_state}}", "not upstream");
        row("{{job.start_time}}", "iso_date");
        row("{{job.parameters.p}}", "no such parameters");
        row("{{job.name.x}}", "Nothing can follow name");
    }

    void suggestsForMisspeltReferences()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        Job job = validJob();
        job.task("body")->parameters[0].value = text;
        VERIFY_CONTAINS(problemsOf(job), message);
    }

    void checkNamesTheRowsThatCannotBeUsed()
    {
        Job job =
            m_box.loopJob("FROM VALUES ('1', 'a'), ('lots', 'b'), ('3', NULL), ('2.5', 'd') AS t(n, tag)",
                          "SELECT :tag FROM range(5) WHERE range > :n LIMIT :n");
        job.task("body")->parameters[0].value = "tag {{input.tag}}";
        VERIFY_CONTAINS(
            problemsOf(job),
            QRegularExpression(R"(\A.*Row 2.*lots.*\n.*Row 3.*NULL.*\n.*Row 4.*cannot hold it exactly.*\z)"));
    }

    void anyNameSurvivesInAReference()
    {
        const QString letters = "a1_-.` {}[]价";
        QRandomGenerator random(6);
        for (int i = 0; i < 2000; ++i) {
            QString name;
            for (int length = random.bounded(1, 7); length > 0; --length)
                name += letters[random.bounded(letters.size())];
            const Reference reference{{"input", name}};
            const Template text("{\"a\":{" + reference.spelled() + "}}");
            QCOMPARE(text.references().size(), 1);
            QCOMPARE(text.references().first().path, reference.path);
            QCOMPARE(text.replaced([](const Reference &) { return "X"; }), "{\"a\":{X}}");
        }
    }
};

ROWCALL_SUITE(JobFileTest)

} // namespace rowcall::test

#include "job_file_test.moc"
