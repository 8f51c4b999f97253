#include "model/table/import/importer.h"
#include "tests/support/imports.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

/// What people put into a sheet besides the table, and what becomes of a list over the months.
class UntidyFilesTest : public QObject
{
    Q_OBJECT

    QString import(const QByteArray &bytes, const QByteArray &settings = {})
    {
        return importBytes(m_box, bytes, settings);
    }

    Sandbox m_box;

private slots:
    void init() { m_box.sql("DROP TABLE IF EXISTS t"); }

    void asksAndTakesTheAnswer_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("question");
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char *name, const QByteArray &bytes, const char *question,
                            const QByteArray &answer,
                            const char *rows) { QTest::newRow(name) << bytes << question << answer << rows; };
        row("no header", "Alder,2027-01-05,3\nBirch,2027-01-06,4\n", "[header_row=0]", "'header_row': 0",
            ": Alder,2027-01-05,3;Birch");
        row("two header lines", "id,Which days?,,\n,Mon,Tue,Wed\n1,Mon,,Wed\n2,,Tue,\n",
            "[header_row=1] [header_row=2]", "'header_row': 2",
            "id bigint,Mon text,Tue text,Wed text: 1,Mon,NULL,Wed;2,NULL,Tue,NULL");
        row("title as wide as the table", "Report,March\nshop,n\nAlder,1\nBirch,2\n", "[header_row=2]",
            "'header_row': 2", "shop text,n bigint:");
        row("date as wide as the table", "Updated,2027-01-05\nshop,n\nAlder,1\n", "[header_row=2]",
            "'header_row': 2", "shop text,n bigint:");
        row("unknown units", "shop,n\n,crates\nAlder,1\nBirch,2\n", "[units_row=skip]", "'units_row': 'skip'",
            "n bigint: Alder,1;Birch,2");
        row("century", "shop,opened\nAlder,6/16/24\nBirch,7/2/85\n", "[century=2000]", "'century': 1950",
            ": Alder,2024-06-16;Birch,1985-07-02");
        row("one short year", "d\n13.04.2027\n02.01.27\n", "Line 3, column d: “02.01.27” does not say",
            "'century': 2000", ": 2027-04-13;2027-01-02");
        row("short line", "shop,n,note\nAlder,1,late\nBirch,2\n", "[short_lines=fill]",
            "'short_lines': 'fill'", ": Alder,1,late;Birch,2,NULL");
        row("footer", "Shops\n\nshop,n\nAlder,1\n\nSource: head office\n",
            "Line 6: This looks like a note under the table. [footer_rows=1]", "'footer_rows': 1",
            "n bigint: Alder,1\n");
        row("footer from a spreadsheet", "n;shop\n1;Alder\n2;Birch\n;\nPrinted today;\nPage 1;\n",
            "[footer_rows=2] [footer_rows=0]", "'footer_rows': 2", "n bigint,shop text: 1,Alder;2,Birch\n");
        row("footer without a gap", "shop,n\nAlder,1\nBirch,2\nEnd\n", "[footer_rows=1]", "'footer_rows': 1",
            ": Alder,1;Birch,2\n");
        row("total", "shop,n\nAlder,1\nBirch,2\nGrand Total,3\n", "Line 4: This looks like a totals row",
            "'totals': 'skip'", ": Alder,1;Birch,2\n");
        row("total that is data", "shop,n\nShell,1\nBP,2\nTotal,3\n", "[totals=keep]", "'totals': 'keep'",
            ";Total,3");
        row("total without a label", "shop,n\na,1\nb,2\nc,4\n,7\n", "Line 5", "'totals': 'skip'",
            ": a,1;b,2;c,4\n");
        row("subtotals", "shop,n\na,1\nb,2\nNorth Total,3\nc,4\nSouth Total,4\nTotal,7\n", "Line 4",
            "'totals': 'skip'", ": a,1;b,2;c,4\n3 rows of totals are left out.");
        row("total over a footer", "shop,n\na,1\nb,2\nTotal,3\n\nSource: us\n", "[footer_rows=1]",
            "'footer_rows': 1, 'totals': 'skip'", ": a,1;b,2\n");
    }

    void asksAndTakesTheAnswer()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, question);
        QFETCH(const QByteArray, answer);
        QFETCH(const QString, rows);
        VERIFY_CONTAINS(import(bytes), question);
        VERIFY_FAILS(m_box.sql("FROM t"), "does not exist");
        VERIFY_CONTAINS(import(bytes, answer), rows);
    }

    void decidesAndTells_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const QByteArray &bytes, const char *outcome) {
            QTest::newRow(bytes.toPercentEncoding(",;")) << bytes << outcome;
        };
        row("beds\n900\nNA\n2500\n",
            "beds bigint: 900;NULL;2500\nIn the column beds, “NA” is read as NULL. [beds=text]");
        row("d\n-\n2027-01-02\n", "d date: NULL;2027-01-02\nIn the column d, “-” is read as NULL. [d=text]");
        row("land\nDE\nNA\n", "land text: DE;NA");
        row("land\nNA\n", "land text: NA");
        row("zip\n01067\nNA\n", "zip text: 01067;NA");
        row("k;n\na;-3,50\nb;+50,00\n", "k text,n decimal(18,2): a,-3.50;b,50.00");
        row("phone\n+4930123\n+4989456\n", "phone text: +4930123;+4989456");
        row("n\n12\n(5)\n7-\n", "n bigint: 12;-5;-7");
        row("note\n(1)\n(2)\n", "note text: (1);(2)");
        row("k,n\na,\"$1,200.50\"\nb,-$3\n",
            "k text,n decimal(18,2): a,1200.50;b,-3.00\nIn the column n, the sign $ is left out. [n=text]");
        row("n\n$1\n€2\n", "n text: $1;€2\nLine 3: Because of “€2”, the column n is text, although most of "
                           "it is numbers or dates.");
        row("n\n1\n2\nmany\n", "n text: 1;2;many\nLine 4: Because of “many”, the column n is text, although "
                               "most of it is numbers or dates.");
        row("k,w,p\n,kg,[EUR]\na,1,2\n", "k text,w bigint,p bigint: a,1,2\nLine 2: This is taken for a row "
                                         "of units, and left out. [units_row=keep]");
        row("k|n\n---|---\na|1\n", "k text,n bigint: a,1");
        row(",a,b\n0,x,1\n1,y,2\n", "column_1 bigint,a text,b bigint: 0,x,1;1,y,2");
        row("code,n\nAB ,1\n\"AB \",2\n", "code text,n bigint: AB,1;AB ,2");
        row(",,,,Updated,2027-01-05\nk,d,n,,,\na,2020-03-01,9,,,\nb,2021-04-02,8,,,\n",
            "k text,d date,n bigint: a,2020-03-01,9;b,2021-04-02,8\nLine 2 is taken for the header, and what "
            "is above it is left out.");
        row("List,,,\nBy Finance,,,draft\nk,r,m,n\na,x,9,1\nb,y,8,2\n",
            "k text,r text,m bigint,n bigint: a,x,9,1;b,y,8,2\nLine 3 is taken for the header, and what is "
            "above it is left out.");
    }

    void decidesAndTells()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, outcome);
        QCOMPARE(import(bytes), outcome);
        const QString table = outcome.section('\n', 0, 0);
        QCOMPARE(import(bytes, "'mode': 'replace'").section('\n', 0, 0), table);
    }

    void aColumnWhoseTypeWasGuessedGrows()
    {
        import("k,n\na,5000\n");
        QCOMPARE(import("k,n\nb,5000.5\n"), "k text,n decimal(20,1): a,5000.0;b,5000.5\nThe table's column n "
                                            "is widened from bigint to decimal(20,1).");
        VERIFY_CONTAINS(import("k,n\nc,5000.25\n", "'mode': 'replace'"), "n decimal(21,2): c,5000.25\n");
        VERIFY_CONTAINS(import("k,n\nd,0.30000000000000004\n"), "does not fit");
    }

    void aColumnWhoseTypeWasChosenGrowsOnlyWhenAsked()
    {
        m_box.sql("CREATE TABLE t (n BIGINT)");
        VERIFY_CONTAINS(import("n\n2.5\n"), "“2.5” does not fit the type bigint. [narrow_columns=widen]");
        QCOMPARE(import("n\n2.0\n"), "n bigint: 2");
        VERIFY_CONTAINS(import("n\n2.5\n", "'narrow_columns': 'widen'"), ": 2.0;2.5\n");
        VERIFY_CONTAINS(import("n\n2.25\n"), "does not fit");

        m_box.sql("DROP TABLE t");
        import("n\n1\n");
        m_box.sql("ALTER TABLE t ALTER n TYPE DECIMAL(18,1)");
        VERIFY_CONTAINS(import("n\n2.25\n"), "does not fit");
    }

    void aFailedImportLeavesTheColumnsAsTheyWere()
    {
        import("n,d\n1,2027-01-01\n");
        VERIFY_CONTAINS(import("n,d,x\n2.5,2027-01-01,1\n3,soon,1\n", "'new_columns': 'add'"),
                        "Line 3, column d");
        QCOMPARE(import("n\n"),
                 "n bigint,d date: 1,2027-01-01\nNot in the file, so new rows get NULL or the default: d.");
    }

    void aNewColumnIsAddedOrIgnored()
    {
        import("k\na\n");
        VERIFY_CONTAINS(import("k,n\nb,1\n"), "[new_columns=add] [new_columns=ignore]");
        QCOMPARE(import("n,k\n1,b\n", "'new_columns': 'ignore'"),
                 "k text: a;b\nIgnored, as the table has no such column: n.");
        QCOMPARE(import("n,k\n1,c\n", "'new_columns': 'add'"),
                 "k text,n bigint: a,NULL;b,NULL;c,1\nAdded to the table: n.");
        VERIFY_CONTAINS(import("x,y\nq,1\n", "'new_columns': 'add', 'mode': 'replace'"),
                        "The table has no column for: x, y.");
    }

    void fractionsOfASecondAreNotRounded()
    {
        m_box.sql("CREATE TABLE t (s TIMESTAMP(0), ms TIMESTAMP_MS)");
        VERIFY_CONTAINS(import("s\n2027-01-02 03:04:05.5\n"), "does not fit the type timestamp(0)");
        VERIFY_CONTAINS(import("ms\n2027-01-02 03:04:05.1234\n"), "does not fit the type timestamp(3)");
        VERIFY_CONTAINS(import("s,ms\n2027-01-02 03:04:05,2027-01-02 03:04:05.123\n"),
                        ": 2027-01-02T03:04:05,2027-01-02T03:04:05.123");
    }

    void aWrongSettingIsNamed()
    {
        QCOMPARE(import("k\na\n", "'totals': 'drop'"), "totals is one of: keep  skip");
        VERIFY_CONTAINS(import("k\na\n", "'header_row': -1"), "header_row is a whole number from 0");
    }

    // A Load cannot fall back on Rowcall's reading within its transaction, so DuckDB has to agree with it.
    void duckDbReadsWhatItIsGivenAsRowcallWould()
    {
        const QList<QByteArrayList> columns{
            {"1", "-20", "", "NA", "\"7\""},
            {"1,5", "-1.200,25", "3", ",5", "-"},
            {"13.04.2027", "2.1.1999", "", "n/a"},
            {"4/13/2027", "12/25/1850"},
            {"2027-01-02", "2027-01-02 03:04:05", "2027-01-02T03:04:05"},
            {"true", "FALSE", ""},
            {"1,5e3", "2e-2"},
            {"a", "5\" pipe", "\"x;\ny\"", "\"\"", "b\"", "\"q\"\"\"", "#c", "\\", "\"r\r\ns\""}};
        QRandomGenerator random(3);
        Warehouse &local = m_box.workspace().warehouse(localWarehouseId);
        int scanned = 0;
        for (int round = 0; round < 150; ++round) {
            const QByteArrayList ends =
                QList<QByteArrayList>{{"\n"}, {"\r\n"}, {"\n", "\r\n", "\r"}}[round % 3];
            QByteArray text = "a;b;c;d;e;f;g;h";
            for (int line = 0; line < 3; ++line) {
                QByteArrayList cells;
                for (const QByteArrayList &choices : columns)
                    cells << choices[random.bounded(choices.size())];
                text += ends[random.bounded(ends.size())] + cells.join(';');
            }
            m_box.write("random.csv", text + (round % 2 == 0 ? ends.first() : ""));
            const auto source = openImport(m_box.folder() + "/random.csv", {.decimalMark = ','}, {}, local);
            QVERIFY2(!source->problem, text);
            if (source->directScan().isEmpty())
                continue;
            ++scanned;
            RowSet own(source->columns);
            source->read(3, [&own](const RowSet &page) { own.append(page); }, {});
            QCOMPARE(m_box.sql(source->directScan()), rowsText(own));
        }
        QVERIFY(scanned > 30);
    }
};

ROWCALL_SUITE(UntidyFilesTest)

} // namespace rowcall::test

#include "untidy_files_test.moc"
