#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class MergeTest : public QObject
{
    Q_OBJECT

    QString merged(const QString &sql, const Bindings &bindings = {})
    {
        return m_box.sql(sql + "; FROM t ORDER BY id", localWarehouseId, bindings);
    }

    Sandbox m_box;

private slots:
    void init()
    {
        m_box.sql(
            "CREATE OR REPLACE TABLE t (id INT, low INT, \"high one\" INT); INSERT INTO t VALUES (1, 0, 0);"
            "CREATE OR REPLACE TABLE s AS FROM (VALUES (9, 5, 1, 'x'), (8, 4, 2, 'y')) "
            "v(\"high one\", LOW, id, extra); COPY s TO 's.csv'");
    }

    void aStarTakesColumnsByName_data()
    {
        QTest::addColumn<QString>("head");
        for (const char *head :
             {"MERGE INTO t USING s ON t.id = s.id", "MERGE INTO main.t AS a USING main.s b ON a.id = b.id",
              "MERGE INTO t USING (FROM s WHERE id > :least) USING (id)",
              "MERGE INTO t USING 's.csv' ON t.id = s.id", "MERGE INTO t USING read_csv('s.csv') USING (id)",
              "WITH c AS (FROM s) MERGE INTO IDENTIFIER(:target) USING c ON t.id = c.id",
              "MERGE INTO t USING (VALUES (9, 1, 5), (8, 2, 4)) AS v(`high one`, id, low) ON t.id = v.id"})
            QTest::newRow(head) << head;
    }

    void aStarTakesColumnsByName()
    {
        QFETCH(const QString, head);
        QCOMPARE(merged(head + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
                        {{"least", Value::text("0.5")}, {"target", Value::text("t")}}),
                 "1,5,9;2,4,8");
    }

    void aStarNeedsEveryColumn()
    {
        const QString head = "MERGE INTO t USING (SELECT 2 AS id, 3 AS lo, 4 AS hi) s USING (id) ";
        VERIFY_FAILS(merged(head + "WHEN MATCHED THEN UPDATE SET *"),
                     "lacks these of the target: low, high one");
        VERIFY_FAILS(merged(head + "WHEN NOT MATCHED THEN INSERT *"), "lacks these of the target");
        QCOMPARE(merged(head + "WHEN NOT MATCHED THEN INSERT"), "1,0,0;2,3,4");
        QCOMPARE(merged("MERGE INTO t USING s USING (id) WHEN MATCHED THEN UPDATE"), "1,5,9;2,4,8");
    }

    void aStarLeavesOutGeneratedColumns()
    {
        m_box.sql("ALTER TABLE t RENAME TO old; CREATE TABLE t (id INT, twice INT AS (low * 2), low INT)");
        QCOMPARE(merged("MERGE INTO t USING s USING (id) WHEN NOT MATCHED THEN INSERT *"), "1,10,5;2,8,4");
    }

    void aStarRoundsNoMarker()
    {
        VERIFY_FAILS(merged("MERGE INTO t USING (SELECT :m AS low, 1 AS id, 2 AS \"high one\") s USING (id) "
                            "WHEN MATCHED THEN UPDATE SET *",
                            {{"m", Value::text("1.5")}}),
                     "a whole number is needed");
    }

    void noRowIsUpdatedTwice()
    {
        const QString twice = "MERGE INTO t USING (VALUES (1, 5), (1, 6)) s(id, x) ON t.id = s.id ";
        const char *refusal = "Several rows of this MERGE's source";
        VERIFY_FAILS(merged(twice + "WHEN MATCHED THEN UPDATE SET low = x"), refusal);
        VERIFY_FAILS(
            merged(twice + "WHEN MATCHED AND x = 5 THEN DELETE WHEN MATCHED THEN UPDATE SET low = x"),
            refusal);
        VERIFY_FAILS(merged("MERGE INTO t a USING (SELECT 1 AS id, unnest([5, 6]) AS x) s USING (id) "
                            "WHEN MATCHED THEN UPDATE SET low = CASE WHEN x > 0 THEN x END"),
                     refusal);
        QCOMPARE(m_box.sql("FROM t"), "1,0,0");

        QCOMPARE(merged(twice + "WHEN MATCHED AND x = 6 THEN UPDATE SET low = x"), "1,6,0");
        QCOMPARE(m_box.sql(twice
                           + "WHEN MATCHED AND x = 6 THEN DO NOTHING WHEN MATCHED THEN UPDATE SET low = x "
                             "RETURNING low"),
                 "5");
        QCOMPARE(merged(twice + "WHEN MATCHED THEN DELETE"), "");
    }

    void anUpsertDropsNoRow()
    {
        m_box.sql("CREATE OR REPLACE TABLE t (x INT, id INT PRIMARY KEY DEFAULT 7)");
        for (const char *upsert :
             {"INSERT OR REPLACE INTO t VALUES (5, 1), (6, 1)",
              "INSERT OR REPLACE INTO t BY NAME SELECT 1 AS id, unnest([5, 6]) AS x RETURNING x",
              "WITH c AS (FROM s) INSERT INTO t AS a (id, x) SELECT 1, low FROM c JOIN s USING (low) "
              "ON CONFLICT (id) DO UPDATE SET x = excluded.x"})
            VERIFY_FAILS(merged(upsert), "have the same key");
        QCOMPARE(merged("INSERT OR REPLACE INTO t VALUES (5, 1), (5, 1), (5, 2)"), "5,1;5,2");
        QCOMPARE(merged("INSERT OR REPLACE INTO t VALUES (6, 1), (6, DEFAULT)"), "6,1;5,2;6,7");
        QCOMPARE(merged("INSERT INTO t VALUES (8, 2), (9, 2) ON CONFLICT DO NOTHING"), "6,1;5,2;6,7");
    }

    void equalRowsOfTheTargetAreEachUpdatedOnce()
    {
        m_box.sql("INSERT INTO t FROM t");
        QCOMPARE(merged("MERGE INTO t USING s USING (id) WHEN MATCHED THEN UPDATE SET *"), "1,5,9;1,5,9");
    }
};

ROWCALL_SUITE(MergeTest)

} // namespace rowcall::test

#include "merge_test.moc"
