#include "model/data/files.h"
#include "model/data/json.h"
#include "model/history/sqlite_database.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace rowcall::test {
namespace {

/// The first part of `expected` that `actual` lacks, as JSON; or nothing.
QString firstMissing(const Value &expected, const Value &actual)
{
    if (!expected.type().isNested() || expected.kind() != actual.kind()
        || (expected.kind() == Kind::List && expected.parts().size() != actual.parts().size()))
        return toJson(expected) == toJson(actual) ? QString() : toJson(expected);
    for (qsizetype index = 0; const Value &part : expected.parts()) {
        const Value *counterpart = expected.kind() == Kind::List
                                       ? &actual.parts().at(index)
                                       : actual.field(expected.type().fields().at(index).name);
        ++index;
        if (QString missing = counterpart ? firstMissing(part, *counterpart) : toJson(expected);
            !missing.isEmpty())
            return missing;
    }
    return {};
}

} // namespace

class StoredFormatsTest : public QObject
{
    Q_OBJECT

    static bool unpackFormat1(const QTemporaryDir &folder)
    {
        return QProcess::execute("tar", {"-xf", ROWCALL_FIXTURES "/format-1.tar.xz", "-C", folder.path()})
               == 0;
    }

    static int formatOfHistory(const QTemporaryDir &folder)
    {
        return SqliteDatabase(folder.filePath(".rowcall/history.sqlite"))
            .scalar("PRAGMA user_version")
            .toInt();
    }

    /// Makes the migration long enough to be interrupted.
    static void addFailedAttempts(const QTemporaryDir &folder)
    {
        SqliteDatabase(folder.filePath(".rowcall/history.sqlite"))
            .run("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000) "
                 "INSERT INTO attempts (owner, iteration, state, number, error) SELECT -1, i, 3, 1, 'a.sql, "
                 "line 2: down' FROM n");
    }

    static void verifyFormat1IsWhole(const QTemporaryDir &folder)
    {
        const auto call = [&folder](const QString &line) {
            return callIn(folder.path(), line.split(' ') << "--json");
        };
        // What the release that wrote the workspace printed for these calls. Later ones may print more
        // members.
        for (const QString &name : filesUnder(folder.filePath("expected"))) {
            const QString printed = call(QFileInfo(name).completeBaseName()).out;
            const QString missing =
                firstMissing(parseJson(readTextFile(folder.filePath("expected/" + name)).toUtf8()),
                             parseJson(printed.toUtf8()));
            QVERIFY2(missing.isEmpty(), qPrintable(name + ": " + missing));
        }
        QCOMPARE(filesUnder(folder.filePath("expected")).size(), 8);

        QCOMPARE(callIn(folder.path(), {"sql", "UPDATE blocked SET yes = false"}).status, 0);
        QCOMPARE(call("repair 3").iterations("attempts"), "1 3 1");
        QCOMPARE(call("repair 4").iterations("state"), "success success success");
        QCOMPARE(
            callIn(folder.path(), {"sql", "--json", "SELECT list(n ORDER BY n) AS written FROM sink"}).out,
            "[{\"written\":[0,1,2]}]\n");
        QCOMPARE(call("run segment_analysis").json()["run_id"].toInt(), 5);
        QCOMPARE(formatOfHistory(folder), 2);
    }

private slots:
    /// The archive is never made again: it is what users have on their disks. A new format gets a new one.
    /// Its last run was killed, and has receipts.
    void aWorkspaceOfFormat1OpensWhole()
    {
        const QTemporaryDir folder;
        QVERIFY(unpackFormat1(folder));
        verifyFormat1IsWhole(folder);
    }

    void aKillDuringTheMigrationLosesNothing()
    {
        const QTemporaryDir folder;
        QVERIFY(unpackFormat1(folder));
        addFailedAttempts(folder);
        QProcess process;
        launchIn(folder.path(), process, {"runs"});
        // SQLite spills into its log long before it commits.
        for (const QDeadlineTimer deadline(30'000);
             QFileInfo(folder.filePath(".rowcall/history.sqlite-wal")).size() == 0;)
            QVERIFY(!deadline.hasExpired());
        process.kill();
        finish(process);
        QCOMPARE(formatOfHistory(folder), 1);
        verifyFormat1IsWhole(folder);
    }

    void aFullDiskDuringTheMigrationLosesNothing()
    {
        const QTemporaryDir folder;
        QVERIFY(unpackFormat1(folder));
        addFailedAttempts(folder);
        QProcess process;
        launchIn(folder.path(), process,
                 {"-c", "trap '' XFSZ; ulimit -f 400; exec \"$0\" runs", ROWCALL_PROGRAM}, "/bin/sh");
        VERIFY_CONTAINS(finish(process).err, "The run history cannot be used");
        QCOMPARE(formatOfHistory(folder), 1);
        verifyFormat1IsWhole(folder);
    }
};

ROWCALL_SUITE(StoredFormatsTest)

} // namespace rowcall::test

#include "stored_formats_test.moc"
