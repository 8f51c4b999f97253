#include "tests/support/foreign_locale.h"
#include "tests/support/mariadb_server.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

/// The stand-in for Spark on databases other than DuckDB and PostgreSQL.
class OdbcFramesTest : public QObject
{
    Q_OBJECT

    static void writeFrames(Sandbox &box, const ServerSettings &server)
    {
        box.add(server);
        box.sql(
            "CREATE TABLE t (k INT PRIMARY KEY, n INT CHECK (n > 0)); INSERT INTO t VALUES (1, 1), (2, 2)",
            server.id);
        const QString python =
            "spark.table('t').filter('k = 2').select('n', 'k').write.saveAsTable('t', 'overwrite')\n"
            "for n, mode in ('10.6', 'append'), ('-1', 'overwrite'), ('4', 'append'):\n"
            "    try: spark.sql(f'SELECT 3 AS k, {n} AS n').write.saveAsTable('t', mode)\n"
            "    except Exception: print('refused', n)\n"
            "spark.table('t').write.saveAsTable('t', 'overwrite')";
        const RunRecord run = box.run(on(server.id, box.notebookLoopJob("SELECT 1 AS x", python)));
        const Attempt attempt = box.iterations(run).first().attempt;
        QCOMPARE(attempt.log + attempt.error, "refused 10.6\nrefused -1\n");
        QCOMPARE(box.sql("SELECT k, n FROM t ORDER BY k", server.id), "2,2;3,4");
    }

private slots:
    void mariaDb()
    {
        const MariaDbServer server;
        server.loadZone(foreignTimeZone);
        Sandbox box;
        writeFrames(box, server.settings());
    }

    void sqlite()
    {
        Sandbox box;
        writeFrames(box, odbcSettings("lite", "Driver=SQLite3;Database=" + box.folder() + "/lite.db"));
    }
};

ROWCALL_SUITE(OdbcFramesTest)

} // namespace rowcall::test

#include "odbc_frames_test.moc"
