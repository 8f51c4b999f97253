#include "model/data/json.h"
#include "model/data/value_text.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

/// Values arrive unchanged: from the lookup, through a parameter, into the history and back.
class LoopValuesTest : public QObject
{
    Q_OBJECT

    Job literalJob(const QString &inputs, const QString &sql, const QString &mapping = "{{input}}") const
    {
        Job job = m_box.loopJob("SELECT 1", sql);
        job.task("loop")->loop.inputs = inputs;
        job.task("body")->parameters = {{"x", mapping}};
        return job;
    }

    Sandbox m_box;

private slots:
    void nullNeverTakesAnotherRowsValue()
    {
        const RunRecord run = m_box.run(m_box.loopJob(
            "FROM VALUES ('North'), (NULL), (''), ('null') AS t(region)", "SELECT :region IS NULL, :region"));
        QCOMPARE(m_box.outputs(run), "false,North | true,NULL | false, | false,null");
    }

    void keepsValueAndType_data()
    {
        QTest::addColumn<QString>("literal");
        QTest::addColumn<QString>("json");
        const auto row = [](const char *literal, const char *json) {
            QTest::newRow(literal) << literal << json;
        };
        row("'O''Hara \"B\" C:\\new'", "\"O'Hara \\\"B\\\" C:\\\\new\"");
        row("'two' || chr(10) || 'lines' || chr(0)", R"("two\nlines\u0000")");
        row("'{' || '{input.x}}'", "\"{{input.x}}\"");
        row("'00420'", "\"00420\"");
        row("'1e3'", "\"1e3\"");
        row("'+4930'", "\"+4930\"");
        row("'東京/🏔 Zürich'", "\"東京/🏔 Zürich\"");
        row("7", "7");
        row("7::UTINYINT", "7");
        row("9007199254740993", "9007199254740993");
        row("-170141183460469231731687303715884105727", "-170141183460469231731687303715884105727");
        row("12345678901234567.89", "12345678901234567.89");
        row("0.1::DOUBLE", "0.1");
        row("0.1::FLOAT", "0.1");
        row("'nan'::DOUBLE", "\"NaN\"");
        row("true", "true");
        row("NULL::DECIMAL(5,2)", "null");
        row("DATE '2028-02-29'", "\"2028-02-29\"");
        row("DATE 'infinity'", "\"infinity\"");
        row("TIME '23:59:59.000001'", "\"23:59:59.000001\"");
        row("TIMESTAMP '1901-01-01 00:00:00.123456'", "\"1901-01-01T00:00:00.123456\"");
        row("TIMESTAMP_NS '2027-01-01 00:00:00.123456789'", "\"2027-01-01T00:00:00.123456789\"");
        row("TIMESTAMPTZ '2027-03-28T00:30:00.123456+05:45'", "\"2027-03-27T18:45:00.123456Z\"");
        row("'\\x00\\xFFa'::BLOB", R"("\\x00\\xFFa")");
        row("UUID '01234567-89ab-cdef-0123-456789abcdef'", "\"01234567-89ab-cdef-0123-456789abcdef\"");
        row("INTERVAL '1 month 2 days 3 seconds'", "\"1 month 2 days 00:00:03\"");
        row("'-123456789012345678901234567890123456789012345'::BIGNUM",
            "\"-123456789012345678901234567890123456789012345\"");
        row("'101'::BIT", "\"101\"");
        row("'{\"a\":1}'::JSON", "\"{\\\"a\\\":1}\"");
        row("[1.50, NULL]", "[1.50,null]");
        row("[]::DATE[]", "[]");
        row("{'b': [INTERVAL 1 DAY], 'a': NULL::TEXT}", R"({"b":["1 day"],"a":null})");
        row("MAP {'k': 1}", R"([{"key":"k","value":1}])");
    }

    void keepsValueAndType()
    {
        QFETCH(const QString, literal);
        QFETCH(const QString, json);
        const RunRecord first = m_box.run(m_box.loopJob(
            "SELECT " + literal + " AS x",
            QString("SELECT :x, typeof(:x) = typeof(%1) AND :x IS NOT DISTINCT FROM (%1)").arg(literal)));
        m_box.close();
        for (const RunRecord &run : {first, m_box.repair(first.summary.id, {{"loop", 1}})}) {
            const IterationRecord iteration = m_box.iterations(run).first();
            QCOMPARE(iteration.attempt.error, "");
            QCOMPARE(toJson(*iteration.input.field("x")), json);
            QCOMPARE(toJson(iteration.rows.cell(0, 0)), json);
            QCOMPARE(toText(iteration.rows.cell(0, 1)), "true");
        }
    }

    void literalInputsAreAsSpelled()
    {
        const RunRecord run =
            m_box.run(literalJob(R"([7, 2.50, "7", null, [1, 2.5], {"a": 1}, "{{input.x}}", "{{job.name}}"])",
                                 "SELECT :x, typeof(:x)"));
        QCOMPARE(m_box.outputs(run),
                 "7,INTEGER | 2.50,DECIMAL(3,2) | 7,VARCHAR | NULL,\"NULL\" | [1.0,2.5],DECIMAL(11,1)[] | "
                 "{\"a\":1},STRUCT(a INTEGER) | {{input.x}},VARCHAR | Job,VARCHAR");
    }

    void followsPathsIntoAnInput()
    {
        const QString inputs = R"([{"a b": {"c": [5, 6]}, "d": 1}, {"d": 2, "a b": {"c": [7, 8]}}])";
        QCOMPARE(m_box.outputs(m_box.run(literalJob(inputs, "SELECT :x", "{{ input.`a b`.c[1] }}"))),
                 "6 | 8");
    }

    void nullInLongerTextFailsThatIterationOnly()
    {
        const RunRecord run = m_box.run(literalJob("[1.50, null]", "SELECT :x", "n={{input}}"));
        QCOMPARE(m_box.states(run), "success failed");
        VERIFY_CONTAINS(m_box.outputs(run), "n=1.50 | Parameter x: {{input}} is NULL");
    }

    void aMissingKeyFailsTheLoopBeforeItStarts()
    {
        const RunRecord run = m_box.run(literalJob(R"([{"a": 1}, {"b": 2}])", "SELECT :x", "{{input.a}}"));
        VERIFY_CONTAINS(run.task("loop")->error, "Input 2: {{input.a}}: There is no key a.");
        QCOMPARE(m_box.attempts(run), "0 0");
    }

    void jobParametersWinAndAreNotExpandedTwice()
    {
        Job job{.name = "价格",
                .parameters = {{"a", "default"}, {"b", "default"}, {"year", "{{job.start_time.year}}"}},
                .tasks = {
                    m_box.sqlTask("first", "SELECT 2.5 AS n"),
                    m_box.sqlTask("t", "SELECT :a, :b, :c, :n * 2, :year = year(now()), :state", {"first"})}};
        job.task("t")->parameters = {{"a", "task"},
                                     {"c", "{{job.name}}/{{task.name}}/{{job.parameters.b}}"},
                                     {"n", "{{tasks.first.output.first_row.n}}"},
                                     {"state", "{{tasks.first.result_state}}"}};
        QCOMPARE(m_box.output(m_box.run(job, {{"b", Value::text("{{job.id}}")}}), "t"),
                 "default,{{job.id}},价格/t/{{job.id}},5.0,true,success");
        VERIFY_FAILS(m_box.run(job, {{"yaer", Value::text("1")}}), "Did you mean year?");
    }

    void aLoopsRowsAreCombinedByName()
    {
        m_box.sql("CREATE TABLE one AS SELECT 1 AS n; CREATE TABLE two AS SELECT 0.5 AS avg, 2.5 AS n, "
                  "'other' AS t;"
                  "CREATE TABLE none (n INT)");
        Job job = m_box.loopJob("FROM VALUES ('one'), ('two'), ('none') AS v(t)", "FROM IDENTIFIER(:t)", 2);
        job.tasks << m_box.sqlTask("after", "SELECT unnest(:rows, recursive := true)", {"loop"});
        job.task("after")->parameters = {{"rows", "{{tasks.loop.output.rows}}"}};
        QCOMPARE(m_box.output(m_box.run(job), "after"),
                 "one,1.0,NULL,NULL;two,2.5,0.5,other;none,NULL,NULL,NULL");
    }
};

ROWCALL_SUITE(LoopValuesTest)

} // namespace rowcall::test

#include "loop_values_test.moc"
