#include "model/job/job_json.h"
#include "model/run/job_preview.h"
#include "model/table/file_list.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class FilesTaskTest : public QObject
{
    Q_OBJECT

    QString paths(const QString &pattern)
    {
        const RowSet files = listFiles(pattern, m_box.folder());
        QStringList paths;
        for (qsizetype row = 0; row < files.rowCount(); ++row)
            paths << toText(files.cell(row, 0));
        return paths.join(' ');
    }

    Job jobListing(const QString &pattern)
    {
        m_box.write("queries/name.sql", "SELECT :name AS name");
        return jobFromJson(QString(R"({"tasks": [{"task_key": "files", "files_task": {"pattern": "%1"}},
            {"task_key": "loop", "depends_on": [{"task_key": "files"}], "for_each_task": {
             "inputs": "{{tasks.files.output.rows}}", "rowcall": {"key": ["path"], "only_changed": true},
             "task": {"task_key": "body", "sql_task": {"file": {"path": "queries/name.sql"},
                                                      "parameters": {"name": "{{input.name}}"}}}}}]})")
                               .arg(pattern));
    }

    Sandbox m_box;

private slots:
    void initTestCase()
    {
        for (const char *file :
             {"in/b.csv", "in/a.xlsx", "in/C.CSV", "in/~$a.xlsx", "in/.hidden.csv", "in/old/a.csv",
              "in/old/deep/d.csv", "in/.git/e.csv", "in [2027]/x1.csv", "in [2027]/x[1].csv"})
            m_box.write(file, "k\n");
    }

    void matchesPatterns()
    {
        QCOMPARE(paths("in"), "in/C.CSV in/a.xlsx in/b.csv");
        QCOMPARE(paths("./in/*.csv"), "in/C.CSV in/b.csv");
        QCOMPARE(paths("in/?.{xlsx,tsv}"), "in/a.xlsx");
        QCOMPARE(paths("in/*/*.csv"), "in/old/a.csv");
        QCOMPARE(paths("in/**/*.csv"), "in/C.CSV in/old/a.csv in/b.csv in/old/deep/d.csv");
        QCOMPARE(paths("in [2027]/x[1]*"), "in [2027]/x[1].csv");
        QCOMPARE(paths("in/b.csv"), "in/b.csv");
        QCOMPARE(paths("in/*.json"), "");
        QCOMPARE(paths(m_box.folder() + "/in/b*"), m_box.folder() + "/in/b.csv");
    }

    void aMissingFolderIsAnError()
    {
        VERIFY_FAILS(paths("inbox"), "The folder inbox does not exist.");
        VERIFY_FAILS(paths("in/new/*.csv"), "The folder in/new does not exist.");
        VERIFY_FAILS(paths("{in,nope}/*.csv"), "The folder nope does not exist.");
        QCOMPARE(paths("{in,in [2027]}/??.csv"), "in [2027]/x1.csv");
        VERIFY_FAILS(paths(" "), "The pattern is empty");
        QCOMPARE(taskStates(m_box.run(jobListing("inbox/*.csv"))), "files=failed loop=upstream_failed");
    }

    void givesSizeAndTime()
    {
        QFile file(m_box.folder() + "/in/b.csv");
        QVERIFY(file.open(QIODevice::Append));
        QVERIFY(
            file.setFileTime(QDateTime::fromMSecsSinceEpoch(1'800'000'000'250), QFile::FileModificationTime));
        QCOMPARE(rowsText(listFiles("in/b.csv", m_box.folder())),
                 "in/b.csv,b.csv,2,2027-01-15T08:00:00.250Z");
    }

    void isALookupWhoseChangedFilesRunAgain()
    {
        m_box.write("drop/a.csv", "1");
        m_box.write("drop/b.csv", "1");
        const Job job = jobListing("drop");
        Workspace &workspace = m_box.workspace();
        QCOMPARE(JobPreview(workspace, workspace.snapshot("job", job), {}).inputs("loop", 10).totalRows, 2);
        QCOMPARE(m_box.outputs(m_box.run(job)), "a.csv | b.csv");
        m_box.write("drop/b.csv", "12");
        m_box.write("drop/c.csv", "1");
        QCOMPARE(m_box.states(m_box.run(job)), "unchanged success success");
    }
};

ROWCALL_SUITE(FilesTaskTest)

} // namespace rowcall::test

#include "files_task_test.moc"
