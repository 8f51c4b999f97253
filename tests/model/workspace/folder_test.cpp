#include "model/data/files.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QDirIterator>

#include <filesystem>

namespace rowcall::test {

/// The files of a workspace, while other programs copy, move and damage them.
class FolderTest : public QObject
{
    Q_OBJECT

    static void copyFolder(const QString &from, const QString &to)
    {
        std::filesystem::copy(from.toStdString(), to.toStdString(), std::filesystem::copy_options::recursive);
    }

    static QMap<QString, size_t> hashesUnder(const QString &folder)
    {
        QMap<QString, size_t> hashes;
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            hashes.insert(path, qHash(readFile(path, 100'000'000)));
        }
        return hashes;
    }

    bool hasLog() const { return !QDir(m_box->folder() + "/data").entryList({"*.wal"}).isEmpty(); }

    /// The answer of a workspace that has only the catalog files, as a commit would.
    QString askCopy(const QString &sql) const
    {
        Sandbox copy;
        for (const char *file : {"/data/workspace.duckdb", "/data/other.duckdb"})
            QFile::copy(m_box->folder() + file, copy.folder() + file);
        return copy.sql(sql);
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void catalogFilesAreWholeOnceRowcallIsIdle()
    {
        m_box->sql("CREATE TABLE t (n INT); CREATE CATALOG other; CREATE TABLE other.main.u AS SELECT 7");
        m_box->run(m_box->loopJob("SELECT range AS n FROM range(5)", "INSERT INTO t VALUES (:n)"));
        QTRY_VERIFY(!hasLog());
        QCOMPARE(askCopy("SELECT count(*), (FROM other.main.u) FROM t"), "5,7");

        // An older transaction holds the checkpoint back, but only for as long as it is open.
        std::unique_ptr<Session> reader = m_box->workspace().warehouse(localWarehouseId).openSession();
        reader->query("BEGIN; FROM t");
        m_box->sql("UPDATE t SET n = 2");
        QTest::qWait(700);
        QCOMPARE(reader->query("FROM t WHERE n = 2").rows.rowCount(), 1);
        reader.reset();
        QTRY_VERIFY(!hasLog());
        QCOMPARE(askCopy("SELECT sum(n) FROM t"), "10");
    }

    void readingLeavesTheCatalogFileAlone()
    {
        m_box->sql("CREATE TABLE t AS SELECT 1");
        QTRY_VERIFY(!hasLog());
        m_box->close();
        const auto before = hashesUnder(m_box->folder() + "/data");
        m_box->sql("FROM t");
        QTest::qWait(700);
        QCOMPARE(hashesUnder(m_box->folder() + "/data"), before);
    }

    void aRenamedWorkspaceWritesNothingIntoItsCopy()
    {
        const QTemporaryDir elsewhere;
        const QString moved = elsewhere.filePath("moved");
        m_box->save(m_box->loopJob("SELECT 1 AS n", "INSERT INTO t VALUES (:n)"));
        m_box->sql("CREATE TABLE t AS SELECT 1 AS n");
        Workspace &workspace = m_box->workspace();
        QTRY_VERIFY(!hasLog());
        m_box->sql("INSERT INTO t VALUES (2)");
        QVERIFY(QDir().rename(m_box->folder(), moved));
        copyFolder(moved, m_box->folder());
        const auto copied = hashesUnder(m_box->folder());

        VERIFY_FAILS(m_box->sql("INSERT INTO t VALUES (3)"), "was moved or replaced");
        VERIFY_FAILS(m_box->sql("CREATE CATALOG other"), "was moved or replaced");
        VERIFY_FAILS(workspace.engine().start("job", {}), "to " + moved + " while it was open");
        VERIFY_FAILS(workspace.deleteRuns({1}), "The workspace was moved");
        workspace.writeText("queries/unsaved.sql", "SELECT 1");
        workspace.servers().remove("any");
        m_box->close();

        QCOMPARE(hashesUnder(m_box->folder()), copied);
        QVERIFY(QFile::exists(moved + "/queries/unsaved.sql"));
        QCOMPARE(callIn(moved, {"sql", "SELECT list(n) AS l FROM t", "--json"}).out.trimmed(),
                 R"([{"l":[1,2]}])");
    }

    void aCatalogThatIsReplacedIsNotWrittenTo()
    {
        const QString file = m_box->folder() + "/data/workspace.duckdb";
        m_box->sql("CREATE TABLE t AS SELECT 1 AS n");
        QTRY_VERIFY(!hasLog());
        // As git checkout does.
        QVERIFY(QFile::copy(file, file + ".new") && QFile::remove(file)
                && QFile::rename(file + ".new", file));
        VERIFY_FAILS(m_box->sql("INSERT INTO t VALUES (2)"), "workspace.duckdb was moved or replaced");
        m_box->close();
        QCOMPARE(m_box->sql("INSERT INTO t VALUES (3); FROM t"), "1;3");
    }

    void aDamagedCatalogIsNamedAndLeftAlone_data()
    {
        QTest::addColumn<QString>("content");
        QTest::newRow("empty") << "";
        QTest::newRow("text") << QString("version https://git-lfs.github.com/spec/v1\n").repeated(500);
    }

    void aDamagedCatalogIsNamedAndLeftAlone()
    {
        QFETCH(QString, content);
        m_box->write("data/x.duckdb", content);
        const Answer answer = callIn(m_box->folder(), {"sql", "CREATE TABLE t AS SELECT 1"});
        QCOMPARE(answer.status, 0);
        VERIFY_CONTAINS(answer.err, "data/x.duckdb cannot be opened");
        VERIFY_FAILS(m_box->sql("CREATE CATALOG x"), "x.duckdb");
        VERIFY_FAILS(m_box->sql("CREATE CATALOG IF NOT EXISTS X"), "x.duckdb");
        m_box->close();
        QCOMPARE(m_box->read("data/x.duckdb"), content);

        m_box->write("data/workspace.duckdb", content);
        QCOMPARE(callIn(m_box->folder(), {"runs"}).status, 0);
        VERIFY_FAILS(m_box->sql("FROM t"), "data/workspace.duckdb cannot be opened");
        QCOMPARE(m_box->read("data/workspace.duckdb"), content);
    }

    void anotherVersionOfDuckDbIsRefused()
    {
        QProcess process;
        launchIn(m_box->folder(), process,
                 {QString("LD_PRELOAD=") + ROWCALL_OTHER_DUCKDB, "ASAN_OPTIONS=verify_asan_link_order=0",
                  ROWCALL_PROGRAM, "sql", "SELECT 1"},
                 "/usr/bin/env");
        const Answer answer = finish(process);
        QCOMPARE(answer.status, 2);
        VERIFY_CONTAINS(answer.err, "Rowcall needs DuckDB " + m_box->sql("SELECT version()")
                                        + ", but the library that was loaded is v9.9.9.");
    }
};

ROWCALL_SUITE(FolderTest)

} // namespace rowcall::test

#include "folder_test.moc"
