#include "model/table/import/importer.h"
#include "tests/support/imports.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

/// Importing and Save as table on each kind of server.
class ServerImportTest : public QObject
{
    Q_OBJECT

    QString import(const QByteArray &bytes, const QByteArray &settings = {})
    {
        return importBytes(m_box, bytes, settings, m_id);
    }
    QString sql(const QString &text) { return m_box.sql(text, m_id); }
    bool isPostgres() const { return m_id == "pg" || m_id == "odbc"; }

    PostgresServer m_postgres;
    MariaDbServer m_mariaDb;
    Sandbox m_box;
    QString m_id;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        for (const char *id : {"pg", "odbc", "mariadb", "lite"})
            QTest::newRow(id) << id;
    }

    void initTestCase()
    {
        m_box.add(m_postgres.settings("pg"));
        m_box.add(m_postgres.settings("odbc"));
        m_box.add(m_mariaDb.settings());
        m_box.add(odbcSettings("lite", "Driver=SQLite3;Database=" + m_box.folder() + "/lite.db"));
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, id);
        m_id = id;
        sql("DROP TABLE IF EXISTS t");
    }

    void createsAppendsReplacesAndUpdates()
    {
        const QByteArray header = "k;Unit: Price;d;at;note\n";
        VERIFY_CONTAINS(import(header + "1;1.019,5;13.04.2027;2027-01-02 03:04:05;O'Neil \\ 東京\n"),
                        ",2027-04-13,2027-01-02T03:04:05,O'Neil \\ 東京");
        import(header + "2;7,25;;;:x\n");
        QCOMPARE(sql("SELECT count(*) FROM t WHERE note = ':x' OR k = 1"), "2");
        VERIFY_CONTAINS(import("note,k\nnew,2\nadded,3\nnone,\n", "'mode': 'update', 'key': 'k'"), "7.25");
        import("note,k\nstill none,\n", "'mode': 'update', 'key': 'k'");
        QCOMPARE(sql("SELECT k, note FROM t WHERE coalesce(k, 9) > 1 ORDER BY coalesce(k, 9)"),
                 "2,new;3,added;NULL,still none");
        import("k\n4\n", "'mode': 'replace'");
        QCOMPARE(sql("SELECT k FROM t"), "4");
    }

    void aRefusedRowIsNamedAndNothingIsWritten()
    {
        sql("CREATE TABLE t (k INT PRIMARY KEY, v VARCHAR(9) DEFAULT 'usual'); INSERT INTO t (k) VALUES (9)");
        const QString refusal = import("k\n1\n2\n1\n3\n", "'mode': 'replace'");
        // SQLite's driver gives every error the same state.
        VERIFY_CONTAINS(refusal, m_id == "lite" ? "UNIQUE" : "Line 4: ");
        VERIFY_CONTAINS(import("k\n1\n2.5\n"), "Line 3, column k: “2.5” does not fit");
        VERIFY_CONTAINS(import("k\n1\n1\n", "'mode': 'update', 'key': 'k'"), "Line 3: This has the same key");
        VERIFY_CONTAINS(import("k\n10\n", "'mode': 'update', 'key': 'k'"), ": 9,usual;10,usual");
    }

    void aFailedImportLeavesNoNewTable()
    {
        VERIFY_CONTAINS(import("k\n1\n2\nx\n", "'types': {'k': 'bigint'}"), "Line 4, column k");
        QVERIFY(!m_box.workspace().warehouse(m_id).findTable({"t"}, {}));
    }

    void aColumnIsAddedWhereThatCanBeUndone()
    {
        import("k\na\n");
        VERIFY_CONTAINS(import("k,n\nb,1\n", "'new_columns': 'add'"),
                        m_id == "mariadb" ? "Give the table the column `n` bigint" : ": a,NULL;b,1");
    }

    void longNumbersAreKeptOrRefused()
    {
        VERIFY_CONTAINS(import("n\n12345678901234567.89\n"),
                        m_id == "lite" ? "SQLite would round" : ": 12345678901234567.89");
    }

    void savesResultsAsATable()
    {
        const RowSet rows =
            m_box.workspace()
                .warehouse(localWarehouseId)
                .openSession()
                ->query("SELECT 9007199254740993 AS n, 1.25 AS d, 0.1::DOUBLE AS f, TIME '01:02:03' AS "
                        "clock, [1, 2] AS l, 'a'::BLOB AS b, "
                        "NULL AS void, true AS ok, TIMESTAMPTZ '2027-01-02 03:04:05Z' AS moment")
                .rows;
        Warehouse &server = m_box.workspace().warehouse(m_id);
        saveAsTable(rows, "t", server);
        QCOMPARE(sql("SELECT n, d, f, clock, l, b FROM t WHERE void IS NULL"),
                 "9007199254740993,1.25,0.1,01:02:03,[1,2],a");
        VERIFY_CONTAINS(sql("SELECT moment FROM t WHERE ok"),
                        m_id == "lite" ? "2027-01-0" : "2027-01-02T03:04:05Z");
        VERIFY_FAILS(saveAsTable(rows, "t", server), "exists already");
        if (isPostgres())
            QCOMPARE(saveAsTable(rows, "of_" + m_id + ".t", server).brief(), "of_" + m_id + ".t");
        else
            VERIFY_FAILS(saveAsTable(rows, "results.t", server), "has no schemas");
    }
};

ROWCALL_SUITE(ServerImportTest)

} // namespace rowcall::test

#include "server_import_test.moc"
