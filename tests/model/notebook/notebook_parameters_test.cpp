#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/job/condition.h"
#include "model/notebook/notebook_runner.h"
#include "model/run/notebook_executor.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

/// How a job's values reach a notebook, and a notebook's values the job.
class NotebookParametersTest : public QObject
{
    Q_OBJECT

    Job jobOf(const QString &path, const Parameters &parameters)
    {
        return {
            .tasks = {{.key = "t", .type = &TaskType::notebook(), .path = path, .parameters = parameters}}};
    }

    QString problemsOf(const Job &job)
    {
        QStringList messages;
        for (const Problem &problem :
             validate(m_box->workspace().snapshot("job", job), m_box->workspace().dialects()))
            messages << problem.message;
        return messages.join('\n');
    }

    /// The second of the cells is tagged.
    void writePapermillNotebook(const QString &path, const QStringList &cells)
    {
        QByteArrayList json;
        for (const QString &cell : cells)
            json << "{\"cell_type\": \"code\", \"metadata\": {\"tags\": ["
                        + QByteArray(json.size() == 1 ? "\"parameters\"" : "")
                        + "]}, \"source\": " + toJson(Value::text(cell)) + '}';
        m_box->write(path, "{\"nbformat\": 4, \"cells\": [" + json.join(',') + "]}");
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void aMappingThatMissesItsWidgetIsInvalid()
    {
        const QString path = "notebooks/n.py";
        m_box->write(path, "dbutils.widgets.text('Shop', 'A')\ndbutils.widgets.text('min_price', '1')");
        VERIFY_CONTAINS(problemsOf(jobOf(path, {{"shop", "B"}})), "has no parameter shop");
        VERIFY_FAILS(m_box->run(jobOf(path, {{"shop", "B"}})), "Did you mean Shop?");
        VERIFY_CONTAINS(problemsOf(jobOf(path, {{"min_prize", "2"}})), "Did you mean min_price?");
        QCOMPARE(problemsOf(jobOf(path, {{"Shop", "B"}, {"unrelated", "1"}})), "");

        Job job = jobOf(path, {});
        job.parameters = {{"max_price", "9"}};
        QCOMPARE(problemsOf(job), "");
        job.parameters = {{"minPrice", "9"}};
        VERIFY_CONTAINS(problemsOf(job), "Did you mean min_price?");

        m_box->write(path, "dbutils.widgets.text('min_price', '1')\nprint(dbutils.widgets.getAll())");
        QCOMPARE(problemsOf(jobOf(path, {{"max_price", "2"}})), "");
    }

    void aWidgetThatOnlyTheRunRevealsIsCheckedThen()
    {
        m_box->write("notebooks/setup.py", "dbutils.widgets.text('Shop', 'A')");
        m_box->write("notebooks/n.py", "%run ./setup");
        VERIFY_CONTAINS(m_box->run(jobOf("notebooks/n.py", {{"shop", "B"}})).task("t")->error,
                        "The job passes 'shop', but the widget is 'Shop'");
    }

    void parametersAreSetAfterTheTaggedCell()
    {
        writePapermillNotebook(
            "notebooks/p.ipynb",
            {"from datetime import date",
             "code = 'A'; n = 1; rate = 0.5; on = True; day = date.min; items = []\n"
             "typed = None; gone = 1; kept = 2 * n",
             "print([code, n, rate, on, day, items, typed, gone, kept, extra, date.__name__])"});
        Job job = m_box->notebookLoopJob("SELECT 2.5 AS x, NULL AS nothing", "");
        job.parameters = {{"date", "2027-01-01"}};
        job.task("body")->path = "notebooks/p.ipynb";
        job.task("body")->parameters = {{"code", "007"},          {"n", "250"},
                                        {"rate", "1.25"},         {"on", "False"},
                                        {"day", "2027-03-04"},    {"items", "[1, 2]"},
                                        {"typed", "{{input.x}}"}, {"gone", "{{input.nothing}}"},
                                        {"extra", "it's"}};
        const auto said = [&] {
            const Attempt attempt = m_box->iterations(m_box->run(job)).first().attempt;
            return (attempt.log + attempt.error).trimmed();
        };
        QCOMPARE(
            said(),
            "['007', 250, 1.25, False, datetime.date(2027, 3, 4), [1, 2], 2.5, None, 2, \"it's\", 'date']");
        job.task("body")->parameters = {{"n", "many"}};
        VERIFY_CONTAINS(said(), "The parameter n is 'many'");
        job.task("body")->parameters = {{"Code", "B"}};
        VERIFY_CONTAINS(problemsOf(job), "Did you mean code?");
    }

    void aBooleanEqualsItsWordInAnyCase()
    {
        m_box->write("notebooks/n.py", "dbutils.jobs.taskValues.set('ok', True)\n"
                                       "dbutils.jobs.taskValues.set('word', 'true')");
        Job job = jobOf("notebooks/n.py", {});
        const QList<Condition> conditions{{"{{tasks.t.values.ok}}", "EQUAL_TO", "True"},
                                          {"TRUE", "EQUAL_TO", "{{tasks.t.values.ok}}"},
                                          {"{{tasks.t.values.ok}}", "NOT_EQUAL", "True"},
                                          {"{{tasks.t.values.ok}}", "EQUAL_TO", "False"},
                                          {"{{tasks.t.values.word}}", "EQUAL_TO", "True"}};
        QString outcomes;
        for (const Condition &condition : conditions) {
            const QString key = 'c' + QString::number(job.tasks.size());
            job.tasks.append({.key = key,
                              .type = &TaskType::condition(),
                              .dependsOn = {"t"},
                              .settings = condition.toSettings()});
            outcomes += " {{tasks." + key + ".values.result}}";
        }
        job.tasks << m_box->sqlTask("all", "SELECT :outcomes", {"c1", "c2", "c3", "c4", "c5"});
        job.task("all")->parameters = {{"outcomes", outcomes}};
        QCOMPARE(m_box->output(m_box->run(job), "all"), " true true false false false");
    }

    void aWriteIsAnnouncedBeforeItIsMade()
    {
        const auto announcements = [this](const QString &python) {
            int count = 0;
            TaskOutput output;
            NotebookRunner(loadProgram(m_box->workspace(), "n.py", python),
                           m_box->workspace().warehouse(localWarehouseId))
                .run({}, output, [] {}, {}, [&count] { ++count; });
            return count;
        };
        QCOMPARE(
            announcements("spark.sql('SELECT 1').createOrReplaceTempView('v'); spark.table('v').collect()"),
            0);
        QCOMPARE(announcements("spark.sql('SELECT 1 AS n').write.saveAsTable('t')"), 1);
        QCOMPARE(announcements("spark.sql('DELETE FROM t')"), 1);
    }
};

ROWCALL_SUITE(NotebookParametersTest)

} // namespace rowcall::test

#include "notebook_parameters_test.moc"
