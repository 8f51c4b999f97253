#include "model/history/comparison.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class CombinedResultTest : public QObject
{
    Q_OBJECT

    CombinedResult resultOf(const RunRecord &run, StatusColumns status = StatusColumns::UnlessAllSucceeded)
    {
        return combinedResult(m_box->workspace().history(), *run.task("loop"), {}, status);
    }

    /// "name type,…: rows".
    QString sheetOf(const Job &job)
    {
        const RowSet rows = resultOf(m_box->run(job)).rows;
        QStringList columns;
        for (const Field &column : rows.columns())
            columns << column.name + ' ' + column.type.label();
        return columns.join(',') + ": " + rowsText(rows);
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void aFailedIterationIsToldFromAnEmptyOne()
    {
        Job job =
            m_box->loopJob("FROM VALUES ('fails'), ('empty'), ('null') AS t(k)",
                           "SELECT if(:k = 'fails', error('no luck'), NULL)::INT AS n WHERE :k <> 'empty'");
        Task after =
            m_box->sqlTask("after", "SELECT k, status FROM IDENTIFIER(:t) WHERE error NOTNULL", {"loop"});
        after.parameters = {{"t", "{{tasks.loop.output.table}}"}};
        after.runIf = RunIf::AllDone;
        job.tasks << after;
        QCOMPARE(m_box->output(m_box->run(job), "after"), "fails,failed");
        m_box->close();
        callIn(m_box->folder(), {"results", "1", "loop", "-o", "out.csv"});
        const QString exported = m_box->read("out.csv");
        VERIFY_CONTAINS(exported, "k,n,status,error\nfails,,failed,");
        VERIFY_CONTAINS(exported, "no luck");
        VERIFY_CONTAINS(exported, "\nempty,,success,\nnull,,success,\n");

        m_box->write("queries/body.sql", "SELECT 1 AS n");
        QCOMPARE(namesOf(resultOf(m_box->repair(1)).rows.columns()).join(','), "k,n");
    }

    void aColumnCalledStatusKeepsItsName()
    {
        VERIFY_CONTAINS(sheetOf(m_box->loopJob("SELECT 'new' AS Status", "SELECT error('no')")),
                        "Status text,iteration_status text,iteration_error text: new,failed,");
    }

    void aComparisonShowsTheRowThatFailed()
    {
        const QString lookup = "FROM VALUES (1), (1), (2) AS t(k)";
        const CombinedResult before =
            resultOf(m_box->run(m_box->loopJob(lookup, "SELECT NULL::TEXT AS v")), StatusColumns::Always);
        const CombinedResult after =
            resultOf(m_box->run(m_box->loopJob(lookup, "SELECT if(:k = 2, error('no'), NULL)::TEXT AS v")),
                     StatusColumns::Always);
        QCOMPARE(possibleKeys(before, after).join(','), "k,v");
        const Comparison comparison = compareResults(before.rows, after.rows, likelyKeys(before, after));
        QCOMPARE(comparison.unchanged, 2);
        VERIFY_CONTAINS(rowsText(comparison.rows), "2,NULL,success,failed,");
    }

    void countsOfWholeNumbersKeepWhatWasCounted()
    {
        const QString counts = "import pandas\ndisplay(pandas.Series([7, 7, 9], name='n').value_counts())";
        VERIFY_CONTAINS(sheetOf(m_box->notebookLoopJob("SELECT 0 AS x", counts)), ": 0,7,2;0,9,1");
    }

    void aColumnWithoutValuesTakesTheOthersType()
    {
        const QString frames = "import pandas\n"
                               "display([pandas.DataFrame(columns=['n']), pandas.DataFrame({'n': [None]}),\n"
                               "    pandas.DataFrame({'n': [3]}), pandas.DataFrame({'n': [1.5]}),\n"
                               "    pandas.DataFrame({'n': [2**53 + 1]})][int(x)])";
        const auto sheetOfFirst = [&](int count) {
            return sheetOf(
                m_box->notebookLoopJob(QString("SELECT range AS x FROM range(%1)").arg(count), frames));
        };
        QCOMPARE(sheetOfFirst(3), "x bigint,n integer: 0,NULL;1,NULL;2,3");
        QCOMPARE(sheetOfFirst(4), "x bigint,n double: 0,NULL;1,NULL;2,3.0;3,1.5");
        QCOMPARE(sheetOfFirst(5), "x bigint,n text: 0,NULL;1,NULL;2,3;3,1.5;4,9007199254740993");
    }
};

ROWCALL_SUITE(CombinedResultTest)

} // namespace rowcall::test

#include "combined_result_test.moc"
