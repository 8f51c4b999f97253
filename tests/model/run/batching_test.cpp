#include "model/data/json_object.h"
#include "model/data/value_text.h"
#include "model/run/batch_pace.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class BatchingTest : public QObject
{
    Q_OBJECT

    static QString described(const RowSet &rows, bool isOrdered)
    {
        QStringList lines = rowsText(rows).split(';');
        if (!isOrdered)
            lines.sort();
        for (const Field &column : rows.columns())
            lines << column.name + ' ' + column.type.sqlName();
        return QString::number(rows.rowCount()) + ": " + lines.join(';');
    }

    QList<Bindings> inputsOf(const QString &sql)
    {
        const RowSet rows = m_session->runStep(Script(sql), {}, {}).rows;
        QList<Bindings> inputs;
        for (qsizetype row = 0; row < rows.rowCount(); ++row)
            inputs << JsonObject(rows.record(row)).members();
        return inputs;
    }

    /// Compares each answer of a batch with that of a single run, and gives how many there were.
    qsizetype compareBothWays(const QString &sql, const QList<Bindings> &inputs)
    {
        const Script script(sql);
        const bool isOrdered = sql.contains("ORDER BY");
        qsizetype compared = 0;
        for (const Batch<SqlResult> &batch : m_session->batchingOf(script) == Batching::OneQuery
                                                 ? m_session->planBatches(script, inputs, {})
                                                 : QList<Batch<SqlResult>>()) {
            QList<SqlResult> together;
            try {
                together = batch.run({});
            } catch (const Error &) {
                continue;
            }
            for (qsizetype i = 0; i < together.size(); ++i, ++compared) {
                const Bindings &input = inputs[batch.members[i]];
                QString alone;
                try {
                    alone = described(
                        m_session->runAttempt(script, input, TaskSession::Ending::Commit, {}, {}).rows,
                        isOrdered);
                } catch (const Error &error) {
                    alone = error.message();
                }
                if (described(together[i].rows, isOrdered) != alone) {
                    QTest::qFail(qPrintable(sql + "\n" + toText(Value::record(input)) + "\ntogether "
                                            + described(together[i].rows, isOrdered).left(300) + "\nalone "
                                            + alone.left(300)),
                                 __FILE__, __LINE__);
                    return compared;
                }
            }
        }
        return compared;
    }

    qsizetype batchedIn(const RunRecord &run)
    {
        return std::ranges::count_if(m_box->iterations(run), [](const IterationRecord &iteration) {
            return iteration.attempt.status.batchSize > 0;
        });
    }

    static constexpr auto mixedInputs = R"(
        SELECT ['a', 'b', 'c', 'none', NULL, 'a', 'b', 'A'][1 + range % 8] AS k,
               [0, 5, 40, 300, NULL, -1, 5][1 + range % 7]::BIGINT AS n, (range % 5 * 7.25)::DECIMAL(6, 2) AS p,
               DATE '2027-01-01' + (range % 4 * 9)::INT AS d, ['7', '12', '7.5', '30', 'x', '7'][1 + range % 6] AS t
        FROM range(40))";
    std::optional<Sandbox> m_box;
    std::unique_ptr<TaskSession> m_session;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql(R"(
            CREATE TABLE f AS SELECT range::INT AS id, ['a', 'b', 'c', NULL][1 + range % 4] AS k,
                nullif(range % 13 * 5, 10)::TINYINT AS n, (range % 11 * 3.5)::DECIMAL(8, 2) AS p, (range % 9 / 4)::FLOAT AS x,
                DATE '2027-01-01' + range::INT AS d, (range % 20)::TEXT AS s FROM range(50);
            CREATE TABLE g AS FROM VALUES ('a', 1), ('a', 2), ('b', 3), (NULL, 4) AS t(gk, w);
            CREATE VIEW plain AS FROM f WHERE id > 3;
            CREATE VIEW dicey AS SELECT *, random() AS r FROM f;
            CREATE MACRO twice(v) AS v * 2;
            CREATE MACRO dice() AS random())");
        m_session = m_box->workspace().warehouse(localWarehouseId).openTaskSession();
    }

    void cleanup()
    {
        m_session.reset();
        m_box.reset();
    }

    void batchesOnlyWhatIsKnownToBeSafe_data()
    {
        QTest::addColumn<bool>("isBatched");
        for (const char *sql : {"SELECT :k AS k, count(*), round(avg(p), 2) FROM f WHERE k = :k AND n >= :n",
                                "SELECT id, w FROM f JOIN g ON k = gk AND w < :n LEFT JOIN plain USING (id)",
                                "WITH c AS (FROM f WHERE f.k = :k) SELECT count(*), max(p) FROM c",
                                "SELECT k, sum(n) FROM f WHERE d > :d GROUP BY k HAVING sum(n) > :n",
                                "SELECT DISTINCT k FROM plain WHERE twice(p) > :p",
                                "SELECT k FROM f WHERE n > :t ORDER BY p DESC, id LIMIT 3"})
            QTest::newRow(sql) << true;
        for (const char *sql :
             {"SELECT approx_count_distinct(n) FROM f WHERE k = :k",
              "SELECT regr_count(n, p) FROM f WHERE k = :k", "SELECT random(), :k",
              "SELECT r FROM dicey WHERE k = :k", "SELECT dice() FROM f WHERE k = :k",
              "SELECT k, count(*) FROM f WHERE n > :n GROUP BY ROLLUP (k)",
              "SELECT id FROM f WHERE k = :k LIMIT 2", "SELECT id FROM f ORDER BY id LIMIT :p",
              "SELECT n + :n FROM f", "SELECT sum(:p) FROM f", "SELECT id FROM f WHERE s::INT > :p"})
            QTest::newRow(sql) << false;
    }

    void batchesOnlyWhatIsKnownToBeSafe()
    {
        QTEST(compareBothWays(QTest::currentDataTag(),
                              inputsOf(QString("FROM (%1) WHERE n IS NOT NULL").arg(mixedInputs)))
                  > 0,
              "isBatched");
    }

    void generatedQueriesAgreeWithSingleRuns()
    {
        QRandomGenerator random(qEnvironmentVariableIntValue("ROWCALL_SEED"));
        const auto pick = [&random](const QStringList &from) { return from[random.bounded(from.size())]; };
        const auto condition = [&] {
            const QStringList tests{"k = :k",
                                    "k <> :k",
                                    "k IS NOT DISTINCT FROM :k",
                                    "n >= :n",
                                    "n = :n",
                                    "n IN (:n, 15)",
                                    "k NOT IN (:k, 'c')",
                                    "p BETWEEN :p AND :n",
                                    "x < :n",
                                    "x = :t",
                                    "d >= :d",
                                    "n > :t",
                                    "s = :t",
                                    "s > :t",
                                    "n = :t",
                                    "p * :p > 90",
                                    "lower(:k) = k",
                                    "k LIKE :k || '%'",
                                    ":k IS NULL",
                                    ":n > 4",
                                    "coalesce(:k, 'b') = k",
                                    "id > (SELECT max(w) FROM g)",
                                    "n + :n > 50",
                                    ":t::INT > n",
                                    "CAST(:n AS TINYINT) > n",
                                    "d + 3 < :d"};
            return pick({pick(tests), pick(tests) + " AND " + pick(tests),
                         '(' + pick(tests) + " OR " + pick(tests) + ')', "NOT (" + pick(tests) + ')'});
        };
        const QList<Bindings> inputs = inputsOf(mixedInputs);
        qsizetype compared = 0;
        for (int round = 0; round < 300 && !QTest::currentTestFailed(); ++round) {
            const QString source = pick(
                {"f", "f", "plain", "c", "f JOIN g ON k = gk", "f JOIN g ON k = gk AND w < :n",
                 "c LEFT JOIN g ON k = gk", "g LEFT JOIN c ON k = gk", "(FROM f WHERE " + condition() + ')',
                 "f, (SELECT count(*) + 1 AS total, max(p) AS top FROM f WHERE " + condition() + ')',
                 "c JOIN (SELECT count(*) AS total FROM c) ON total < id"});
            const QString rest = " FROM " + source + (random.bounded(5) > 0 ? " WHERE " + condition() : "");
            const QString aggregate = pick({"count(*)", "count(n)", "count(DISTINCT k)", "sum(n)", "sum(p)",
                                            "min(d)", "round(avg(p), 2)", "median(n)", "coalesce(sum(n), 0)",
                                            "count(*) + 1", "count(*) FILTER (n > :n)", "sum(p * :p)",
                                            "max(CASE WHEN k = :k THEN n END)", "bool_or(n > :n)"});
            const QString select =
                pick({"SELECT *" + rest, "SELECT id, :k, :n AS n2, p + :p" + rest,
                      "SELECT DISTINCT k, :t AS t" + rest, "SELECT :k AS label, 1, " + aggregate + rest,
                      "SELECT " + aggregate + rest + " HAVING "
                          + pick({"count(*) > :n", "count(*) = 0", "sum(n) IS NULL"}),
                      "SELECT k, " + aggregate + rest + " GROUP BY "
                          + pick({"k", "ALL", "1 HAVING count(*) > :n",
                                  "k ORDER BY 2 DESC, k NULLS FIRST LIMIT 2"}),
                      "SELECT :k AS label, " + aggregate + rest + " GROUP BY " + pick({"1", "ALL"}),
                      "SELECT id, -n AS n" + rest + " ORDER BY "
                          + pick({"n, id", "p DESC, id LIMIT 3", "-n DESC, 1 LIMIT 2 OFFSET 1",
                                  "id DESC LIMIT 0"}),
                      "SELECT DISTINCT k, n" + rest + " ORDER BY k DESC, n LIMIT 4"});
            compared += compareBothWays(source.contains(QRegularExpression("\\bc\\b"))
                                            ? "WITH c AS (FROM f WHERE " + condition() + ") " + select
                                            : select,
                                        inputs);
        }
        QVERIFY(compared > 2000);
    }

    void onlyTheGuiltyRowsOfABatchFail()
    {
        Job job = m_box->loopJob("SELECT if(range IN (20, 41), 1000 + range, range) AS n FROM range(60)",
                                 "SELECT CAST(:n AS TINYINT) AS small, count(*) FROM f");
        const RunRecord together = m_box->run(job);
        job.task("loop")->loop.oneByOne = true;
        const RunRecord alone = m_box->run(job);
        QVERIFY(batchedIn(together) > 30);
        QCOMPARE(batchedIn(alone), 0);
        QCOMPARE(m_box->states(together), m_box->states(alone));
        QCOMPARE(m_box->attempts(together), m_box->attempts(alone));
        QCOMPARE(m_box->outputs(together), m_box->outputs(alone));
        QCOMPARE(together.task("loop")->iterations.describe(), "58 succeeded, 2 failed");
        VERIFY_CONTAINS(m_box->iterations(together).at(41).attempt.error, "1041");
    }

    void limitsOnSingleIterationsRuleBatchesOut()
    {
        Job job = m_box->loopJob("SELECT range AS n FROM range(40)", "SELECT :n");
        job.task("body")->timeoutSeconds = 60;
        QCOMPARE(batchedIn(m_box->run(job)), 0);
        job.task("body")->timeoutSeconds = 0;
        job.task("loop")->loop.stopAfterFailures = 1;
        QCOMPARE(batchedIn(m_box->run(job)), 0);
    }

    void aCanceledBatchEndsAllItsIterations()
    {
        m_box->sql("CREATE TABLE done (n BIGINT)");
        m_box->save(m_box->loopJob("SELECT range AS n FROM range(40)",
                                   "INSERT INTO done SELECT :n FROM (" + endlessIf(":n = 20") + ')'));
        const StartedRun started = m_box->workspace().engine().start("job");
        QTRY_COMPARE(
            m_box->workspace()
                .history()
                .statuses(m_box->workspace().history().run(started.id).task("loop")->output.id, 20, 1)
                .first()
                .state,
            State::Running);
        m_box->workspace().engine().cancel(started.id);
        const Tally tally = m_box->waitFor(started).task("loop")->iterations;
        QCOMPARE(tally[State::Success] + tally[State::Canceled] + tally[State::Skipped], 40);
        QCOMPARE(m_box->sql("SELECT count(*) FROM done"), QString::number(tally[State::Success]));
    }

    void insertsThatShareACommitKeepTheirOwnOutcome()
    {
        m_box->sql("CREATE TABLE done (n INT PRIMARY KEY)");
        const Script script("INSERT INTO done VALUES (:n) RETURNING n");
        QCOMPARE(m_session->batchingOf(script), Batching::OneCommit);
        m_box->sql("INSERT INTO done FROM range(5)");
        const RunRecord run =
            m_box->run(m_box->loopJob("SELECT 5 + range % 50 AS n FROM range(52)", script.text()));
        QVERIFY(m_box->states(run).endsWith("success failed failed"));
        QVERIFY(m_box->workspace().history().statuses(run.task("loop")->output.id, 10, 1).first().batchSize
                > 1);

        QCOMPARE(m_box->sql("SELECT count(*) FROM done"), "55");
    }

    void insertsThatReadTheClockOrASequenceShareNoCommit()
    {
        m_box->sql("CREATE SEQUENCE ids; CREATE TABLE numbered (n INT, id INT DEFAULT nextval('ids')); "
                   "CREATE TABLE noted (n INT, t TEXT);"
                   "CREATE TABLE stamped (n INT, t TIMESTAMP DEFAULT now()); CREATE VIEW clock AS SELECT "
                   "localtimestamp AS t");
        QStringList inserts{"numbered (n) VALUES (:n)", "stamped (n) VALUES (:n)",
                            "noted SELECT :n, t FROM clock", "noted VALUES (:n, ago(INTERVAL 1 DAY))"};
        for (const QString &function :
             m_box
                 ->sql("SELECT DISTINCT function_name FROM duckdb_functions() WHERE stability = "
                       "'CONSISTENT_WITHIN_QUERY' "
                       "AND function_name NOT SIMILAR TO '.*(database|schema|search_path).*'")
                 .split(';'))
            inserts << "noted VALUES (:n, " + function + "())";
        const QList<Bindings> inputs = inputsOf("SELECT range AS n FROM range(5)");
        QVERIFY(m_session->canShareCommit(Script("INSERT INTO noted VALUES (:n, pi())"), inputs));
        for (const QString &insert : std::as_const(inserts))
            QVERIFY2(!m_session->canShareCommit(Script("INSERT INTO " + insert), inputs), qPrintable(insert));
        m_box->run(m_box->loopJob("SELECT range AS n FROM range(60)", "INSERT INTO stamped (n) VALUES (:n)"));
        QCOMPARE(m_box->sql("SELECT count(DISTINCT t) FROM stamped"), "60");
    }

    void batchingStopsWhenItProvesSlower()
    {
        BatchPace pace(Batching::OneQuery);
        while (pace.nextSize() == 1)
            pace.note(1, 0, 1000);
        const qsizetype first = pace.nextSize();
        pace.note(first, first, 5000);
        const qsizetype second = pace.nextSize();
        QVERIFY(second > first);
        pace.note(second, second, second * 2000);
        QCOMPARE(pace.nextSize(), 1);
    }
};

ROWCALL_SUITE(BatchingTest)

} // namespace rowcall::test

#include "batching_test.moc"
