#include "model/warehouse/table_claim.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class TableClaimTest : public QObject
{
    Q_OBJECT

    static TableClaim claim(const QString &sql, const QString &value)
    {
        return TableClaim({{Script(sql), {{"m", Value::text(value)}}}});
    }

private slots:
    void attemptsTakeTurnsWhereOneReadsWhatAnotherWrites_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("waitsWith");
        const auto row = [](const char *sql, const char *waitsWith) {
            QTest::newRow(sql) << sql << waitsWith;
        };
        row("INSERT INTO t VALUES (:m)", "none");
        row("INSERT INTO t SELECT * FROM source WHERE k = :m", "none");
        row("INSERT INTO t VALUES (:m) ON CONFLICT (k) DO UPDATE SET n = t.n + 1", "none");
        row("CREATE TABLE IF NOT EXISTS t (k TEXT); INSERT INTO t VALUES (:m)", "none");
        row("CREATE TEMP TABLE mine AS FROM source; DELETE FROM mine; INSERT INTO t FROM mine", "none");
        row("COPY t TO 'file.csv'", "none");
        row("DELETE FROM t WHERE k = :m; INSERT INTO t SELECT * FROM source WHERE k = :m", "equal");
        row("DELETE FROM main.T WHERE n > 1 AND :m = t.k RETURNING n", "equal");
        row("UPDATE t SET n = n + 1 WHERE k = :m", "equal");
        row("CREATE OR REPLACE TABLE IDENTIFIER('t_' || :m) AS FROM source", "equal");
        row("UPDATE t SET k = 'other' WHERE k = :m", "all");
        row("DELETE FROM t WHERE k = :m OR n = 1", "all");
        row("DELETE FROM t WHERE k = :m + 1", "all");
        row("DELETE FROM t USING source WHERE source.k = :m", "all");
        row("DELETE FROM t WHERE k = :m; INSERT INTO t SELECT max(n) + 1 FROM t", "all");
        row("INSERT INTO t SELECT :m WHERE NOT EXISTS (SELECT 1 FROM \"T\" WHERE k = :m)", "all");
        row("WITH gone AS (DELETE FROM t RETURNING n) SELECT n FROM gone", "all");
        row("MERGE INTO t USING source USING (k) WHEN MATCHED THEN UPDATE SET n = 1", "all");
        row("INSERT OVERWRITE TABLE t VALUES (:m)", "all");
        row("TRUNCATE t; INSERT INTO t VALUES (:m)", "all");
    }

    void attemptsTakeTurnsWhereOneReadsWhatAnotherWrites()
    {
        QFETCH(const QString, sql);
        const bool withOther = claim(sql, "oslo").conflictsWith(claim(sql, "rome"));
        const bool withEqual = claim(sql, "oslo").conflictsWith(claim(sql, "Oslo"));
        QTEST(QString(withOther ? "all" : withEqual ? "equal" : "none"), "waitsWith");
    }

    void spellingsOfOneValueAreTheSameRows()
    {
        const QString sql = "DELETE FROM t WHERE k = :m";
        QVERIFY(claim(sql, "007").conflictsWith(claim(sql, "7.0")));
        QVERIFY(claim(sql, "2027-01-05").conflictsWith(claim(sql, "2027-01-05 00:00")));
        QVERIFY(!claim(sql, "2027-01-05").conflictsWith(claim(sql, "2027-01-06")));
    }
};

ROWCALL_SUITE(TableClaimTest)

} // namespace rowcall::test

#include "table_claim_test.moc"
