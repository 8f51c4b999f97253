#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class SaveAsTableTest : public QObject
{
    Q_OBJECT

    /// The first line of the notebook's error, or nothing.
    QString run(const QString &python)
    {
        const QString prelude = "from decimal import Decimal as D\nfrom datetime import datetime\n"
                                "def save(mode, **columns): "
                                "spark.createDataFrame([columns]).write.mode(mode).saveAsTable('t')\n";
        const RunRecord record =
            m_box->run(on(m_id, m_box->notebookLoopJob("SELECT 1 AS x", prelude + python)));
        return m_box->iterations(record).first().attempt.error.section('\n', 0, 0);
    }

    QString sql(const QString &text) { return m_box->sql(text, m_id); }

    std::optional<PostgresServer> m_server;
    std::optional<Sandbox> m_box;
    QString m_id;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isOnServer");
        QTest::newRow("local") << false;
        QTest::newRow("postgres") << true;
    }

    void initTestCase() { m_server.emplace(); }
    void cleanupTestCase() { m_server.reset(); }

    void init()
    {
        QFETCH_GLOBAL(bool, isOnServer);
        m_box.emplace();
        m_box->add(m_server->settings("pg"));
        m_id = isOnServer ? "pg" : localWarehouseId;
        sql("DROP TABLE IF EXISTS t");
    }

    void cleanup() { m_box.reset(); }

    void aNewTableHasRoomForLaterRows()
    {
        QCOMPARE(
            run("spark.createDataFrame([(D('1.5'), 1)], ['d', 'n']).filter('n > 0').write.saveAsTable('t')\n"
                "save('append', d=D('12345.25'), n=3_000_000_000)\n"
                "save('append', d=1234.56, n=7.0)"),
            "");
        QCOMPARE(sql("SELECT * FROM t ORDER BY d"),
                 "1.500000000000000000,1;1234.560000000000000000,7;12345.250000000000000000,3000000000");
    }

    void aLossyAppendIsRefused()
    {
        sql("CREATE TABLE t (n INT, d DECIMAL(5, 1), day DATE, f REAL, x DOUBLE PRECISION)");
        const QList<std::pair<QString, QString>> refusals{{"n=10.6", "Column n: “10.6” does not fit"},
                                                          {"n='2.6'", "Column n: “2.6” does not fit"},
                                                          {"d=D('2.25')", "Column d: “2.25” does not fit"},
                                                          {"day=datetime(2027, 1, 2, 3)", "Column day"},
                                                          {"f=0.123456789012", "Column f"},
                                                          {"x=2**53 + 1", "Column x"},
                                                          {"nn=1", "has no column nn. Did you mean n?"}};
        QString python = "def refusal(**columns):\n"
                         "    try: save('append', **columns)\n"
                         "    except Exception as error: return str(error)\n";
        for (const auto &[columns, message] : refusals)
            python += QString("said = refusal(%1); assert '%2' in str(said), said\n").arg(columns, message);
        QCOMPARE(run(python
                     + "save('append', N='3', d=D('2.50'), day=datetime(2027, 1, 2), f=0.1, x=D('0.1'))\n"
                       "save('append', n=None)"),
                 "");
        QCOMPARE(sql("SELECT * FROM t ORDER BY n"), "3,2.5,2027-01-02,0.1,0.1;NULL,NULL,NULL,NULL,NULL");
        VERIFY_CONTAINS(run("spark.createDataFrame([(10.6,)], 'n int')"), "10.6 does not fit the type int");
    }

    void aNumericColumnTakesFractions()
    {
        sql("CREATE TABLE t (d NUMERIC)");
        QCOMPARE(run("save('append', d=D('2.125')); save('append', d=0.375)"), "");
        QCOMPARE(sql("SELECT sum(d) FROM t"), "2.500");
    }

    void overwritingKeepsTheTable()
    {
        sql("CREATE TABLE t (k INT PRIMARY KEY, n INT CHECK (n > 0), note TEXT DEFAULT 'none');"
            "INSERT INTO t VALUES (1, 1, 'a'), (2, 2, 'b')");
        QCOMPARE(run("spark.sql('SELECT n + 1 AS n, k FROM t WHERE k = "
                     "2').write.mode('overwrite').saveAsTable('t')"),
                 "");
        QCOMPARE(sql("SELECT * FROM t"), "2,3,none");
        VERIFY_CONTAINS(run("save('overwrite', k=5, n=-1)").toLower(), "check constraint");
        VERIFY_CONTAINS(run("save('append', k=2, n=1)").toLower(), "duplicate key");
        VERIFY_CONTAINS(run("save('overwrite', other=1)"), "overwriteSchema");
        QCOMPARE(sql("SELECT * FROM t"), "2,3,none");

        QCOMPARE(run("spark.table('t').select('n AS other').write.option('overwriteSchema', True)"
                     ".saveAsTable('t', mode='overwrite')"),
                 "");
        QCOMPARE(sql("SELECT other, * FROM t"), "3,3");
    }

    void iterationsCreateTheTableTogether()
    {
        const QString append = "spark.createDataFrame([{'n': int(x)}]).write.mode('append').saveAsTable('t')";
        const RunRecord run =
            m_box->run(on(m_id, m_box->notebookLoopJob("SELECT range AS x FROM range(4)", append, 4)));
        QCOMPARE(m_box->states(run), "success success success success");
        QCOMPARE(sql("SELECT n FROM t ORDER BY n"), "0;1;2;3");
    }

    void aViewOfATableFollowsIt()
    {
        QCOMPARE(
            run("save('append', n=1); spark.table('t').createOrReplaceTempView('v'); save('append', n=2)\n"
                "assert spark.table('v').count() == 2"),
            "");
    }
};

ROWCALL_SUITE(SaveAsTableTest)

} // namespace rowcall::test

#include "save_as_table_test.moc"
