#include "model/data/json.h"
#include "model/table/clipboard.h"
#include "model/table/export/exporter.h"

#include "tests/support/imports.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

namespace rowcall::test {

/// Files and the clipboard, in both directions.
class ImportTest : public QObject
{
    Q_OBJECT

    Warehouse &warehouse() { return m_box.workspace().warehouse(localWarehouseId); }
    RowSet rowsOf(const QString &sql) { return warehouse().openSession()->query(sql).rows; }

    QString import(const QString &file, const QByteArray &settings = {})
    {
        return importFile(m_box, file, settings);
    }
    QString importCsv(const QByteArray &bytes, const QByteArray &settings = {})
    {
        return importBytes(m_box, bytes, settings);
    }
    QString python(const QString &code) { return runPython(m_box, "import openpyxl, datetime\n" + code); }

    /// Imports a workbook of `rows`, a Python list, after running `change` on its `book` and `sheet`.
    QString importXlsx(const QString &rows, const QString &change = {},
                       const QByteArray &settings = "'mode': 'replace'")
    {
        const QString failure =
            python("from datetime import *\nbook = openpyxl.Workbook(); sheet = book.active\nfor row in "
                   + rows + ": sheet.append(row)\n" + change + "\nbook.save('in.xlsx')");
        return failure.isEmpty() ? import("in.xlsx", settings) : failure;
    }

    static CellText randomCell(QRandomGenerator &random)
    {
        static const QStringList pieces{"a", "\"", "\t", "\n", ",",    ";", " ",
                                        "=", "'",  "-",  "ö",  "NULL", "\\"};
        QString text = "";
        for (int count = random.bounded(4); count > 0; --count)
            text += pieces[random.bounded(pieces.size())];
        return random.bounded(8) == 0 ? CellText() : text;
    }

    Sandbox m_box;

private slots:
    void init() { m_box.sql("DROP TABLE IF EXISTS t"); }

    void readsLikeTheCleanFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char *name, const QByteArray &bytes) { QTest::newRow(name) << bytes; };
        row("clean", "ort,preis,tag\nKöln,1019.95,2027-04-13\nBonn,7.50,2027-01-02\n");
        row("european Excel",
            "\xEF\xBB\xBFort;preis;tag\r\nKöln;1.019,95;13.04.2027\r\nBonn;7,50;02.01.2027\r\n");
        row("US Excel", "ort,preis,tag\nKöln,\"1,019.95\",4/13/2027\nBonn,7.50,1/2/2027");
        row("day first", "ort\tpreis\ttag\rKöln\t1 019,95\t13/04/2027\rBonn\t7,50\t02/01/2027\r");
        row("month names", "ort|preis|tag\nKöln|1019.95|13-Apr-2027\nBonn|7.50|Jan 2, 2027\n");
        row("title and blanks",
            "Prices;;\n;;\nort;preis;tag\n\nKöln;1019,95;2027-04-13\n;;\nBonn;7,50;2027-01-02\n\n");
        row("padded", " ort , preis ,tag,\nKöln , 1019.95, 2027-04-13,\n \"Bonn\", 7.50 ,2027-01-02,\n");
        row("all quoted", "sep=;\n\"ort\";\"preis\";\"tag\"\n\"Köln\";\"1019.95\";\"2027-04-13\"\n\"Bonn\";"
                          "\"7.50\";\"2027-01-02\"\n");
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                          u"ort\tpreis\ttag\nKöln\t1019.95\t2027-04-13\nBonn\t7.50\t2027-01-02\n"));
    }

    void readsLikeTheCleanFile()
    {
        QFETCH(const QByteArray, bytes);
        const QString expected =
            "ort text,preis decimal(18,2),tag date: Köln,1019.95,2027-04-13;Bonn,7.50,2027-01-02";
        QCOMPARE(importCsv(bytes).section('\n', 0, 0), expected);
        QCOMPARE(importCsv(bytes, "'mode': 'replace'").section('\n', 0, 0), expected);
    }

    void namesWhatIsAmbiguousOrWrong_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray &bytes, const char *message) {
            QTest::newRow(message) << bytes << message;
        };
        row("a;b\nx;7\ny;1,250\n", "Line 3, column b: “1,250” can be a whole number or a fraction");
        row("a,b\nx,03/04/2027\n", "“03/04/2027” can have the day first or the month first");
        row("a,b\nx,03/04/27\n", "does not say its century");
        row("a,b\nx,1\ny,2,3\nz,4\n", "Line 3 has 3 cells, but the header has 2.");
        row("a,b\nx,1\ny,2\nTotal\n", "Line 4 has 1 cell");
        row("a,b\nx,\"open\ny,2\n", "Line 2 opens a quote");
        row("x,1\ny,2\n", "where a column name is expected");
        row("name\nSmith, John\nDoe, Jane\n", "Line 1: This may be a title, or the header of one column");
        row("name,\nx,1\ny,2\nz,3", "Line 1: This may be a title, or a header with no name for column 2");
        row("name,\nx,a\ny,b\n", "a header with no name for column 2");
        row("v\n1.10\n1.1\n", "Column v: “1.10” can be a number, or a version");
        row("a;b\nx;1,5\ny;2\nTotal:;3,5\n\n", "Line 4: This looks like a totals row");
        row("a\nK\xF6ln\n", "not UTF-8");
        row("", "The file is empty.");
    }

    void namesWhatIsAmbiguousOrWrong()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(importCsv(bytes), message);
        VERIFY_FAILS(m_box.sql("FROM t"), "does not exist");
    }

    void optionsSettleDoubts()
    {
        QCOMPARE(importCsv("K\xF6ln;1,250;03/04/2027\n",
                           "'encoding': 'windows-1252', 'header_row': 0, 'decimal': '.', 'dates': 'mdy'"),
                 "column_1 text,column_2 bigint,column_3 date: Köln,1250,2027-03-04");
    }

    void readsWhatOnlyLooksDoubtful_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("table");
        const auto row = [](const QByteArray &bytes, const char *table) {
            QTest::newRow(table) << bytes << table;
        };
        row("a\n1,5\n2,5", "a decimal(18,1): 1.5;2.5");
        row("Report\na,b\nx,1\n", "a text,b bigint: x,1");
        row("ip,n\n192.168.100.200,1.250\n10.100.200.123,2.500",
            "ip text,n decimal(18,3): 192.168.100.200,1.250;10.100.200.123,2.500");
        row("n\n1.10\n1.5\n1.05\n", "n decimal(18,2): 1.10;1.50;1.05");
        row("a,b\nShell,1\nBP,2\nTotal,7\n", "a text,b bigint: Shell,1;BP,2;Total,7");
    }

    void readsWhatOnlyLooksDoubtful()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, table);
        QCOMPARE(importCsv(bytes).section('\n', 0, 0), table);
    }

    void oneColumnKeepsItsCommas()
    {
        const QByteArray bytes = "name\nSmith, John\nDoe, Jane\n";
        QCOMPARE(importCsv(bytes, "'header_row': 1"), "name text: Smith, John;Doe, Jane");
        QCOMPARE(importCsv(bytes, "'mode': 'replace'"), "name text: Smith, John;Doe, Jane");
    }

    void wholeNumbersAreNotRoundedToFloats()
    {
        m_box.sql("CREATE TABLE t (f FLOAT, d DOUBLE)");
        VERIFY_CONTAINS(importCsv("f\n16777217\n"), "Line 2, column f: “16777217” does not fit");
        exportRows(RowStream::of(rowsOf("SELECT 9007199254740993 AS d")), m_box.folder() + "/out.parquet",
                   warehouse());
        VERIFY_CONTAINS(import("out.parquet"), "Row 1, column d: “9007199254740993” does not fit");
        importCsv("f,d\n16777216,9007199254740992\n123456790000.0,0.1\n");
        QCOMPARE(m_box.sql("SELECT count(*) FROM t"), "2");
    }

    void textCellsStayTextInANewTable()
    {
        QCOMPARE(importXlsx("[['id', 'v', 'q'], ['123', '1.10', '1.250'], ['456', '1.1', '12.000']]"),
                 "id text,v text,q text: 123,1.10,1.250;456,1.1,12.000\n"
                 "The column id is text, because the sheet stores its values as text. [id=bigint]\n"
                 "The column v is text, because the sheet stores its values as text. [v=decimal(18,2)]\n"
                 "The column q is text, because the sheet stores its values as text. [q=decimal(24,6)]");
    }

    void onlyTextCellsHaveADecimalMark()
    {
        m_box.sql("CREATE TABLE t (q DECIMAL(9,3))");
        const QString rows = "[['q'], ['1.250'], [1.125]]";
        VERIFY_CONTAINS(importXlsx(rows), "“1.250” can be a whole number or a fraction");
        VERIFY_CONTAINS(importXlsx(rows, {}, "'decimal': ','"), ": 1250.000;1.125");
    }

    void cellsWithoutAValueAreNamed()
    {
        VERIFY_CONTAINS(importXlsx("[['a'], [1], ['#N/A']]"), "The cell A3 has the error #N/A");
        VERIFY_CONTAINS(importXlsx("[['a'], ['=1+1']]"), "The formula in A2 has no result");
        VERIFY_CONTAINS(importXlsx("[['a'], [60]]", "sheet['A2'].number_format = 'yyyy-mm-dd'"),
                        "The cell A2 has a date that does not exist");
    }

    void workbookDatesAndDurationsKeepTheirValue()
    {
        for (const char *change : {"", "book.iso_dates = True", "book.epoch = datetime(1904, 1, 1)",
                                   "book.create_sheet('Old', 0).append(['x']); book['Old'].sheet_state = "
                                   "'hidden'; book.active = 1"})
            QCOMPARE(importXlsx("[['d', 'took'], [date(1900, 1, 15), timedelta(hours=30)], [date(1850, 1, "
                                "1), timedelta(hours=6)], [date(2027, 3, 4)]]",
                                change)
                         .section('\n', 0, 0),
                     "d date,took text: 1900-01-15,30:00:00;1850-01-01,06:00:00;2027-03-04,NULL");
    }

    void codesStayTextHoweverLateTheyCome()
    {
        importCsv("zip,code,id,n\n" + QByteArray("1,1,1,1\n").repeated(50000)
                  + "01067,12E45,9007199254740993,1.5e3\n");
        QCOMPARE(m_box.sql("FROM t OFFSET 50000"), "01067,12E45,9007199254740993,1500.0");
    }

    void nullAndEmptyTextAreDifferent()
    {
        importCsv("a,b,c,d\nx,,\"\",NULL\n");
        QCOMPARE(toJson(rowsOf("FROM t").record(0)), "{\"a\":\"x\",\"b\":null,\"c\":\"\",\"d\":\"NULL\"}");
    }

    void columnsAreMatchedByName()
    {
        m_box.sql("CREATE TABLE t (lo INT, hi INT, unit_price INT DEFAULT 5)");
        VERIFY_CONTAINS(importCsv("HI, Lo\n2,1\n"), ": 1,2,5");
        VERIFY_CONTAINS(importCsv("hi,mid,Unit Price\n2,1,3\n"), "The table has no column for: mid.");
        VERIFY_CONTAINS(importCsv("lo,hi\n1,2\n3,4.5\n"), "Line 3, column hi: “4.5” does not fit");
        QCOMPARE(m_box.sql("FROM t"), "1,2,5");
    }

    void aRefusedRowIsNamedAndNothingIsWritten()
    {
        m_box.sql("CREATE TABLE t (k INT PRIMARY KEY, v TEXT NOT NULL); INSERT INTO t VALUES (9, 'old')");
        VERIFY_CONTAINS(importCsv("k,v\n1,a\n1,b\n2,c\n", "'mode': 'replace'"), "Line 3: ");
        VERIFY_CONTAINS(importCsv("k,v\n1,\"two\nlines\"\n2,b\n3,\n"), "Line 5: ");
        VERIFY_CONTAINS(importCsv("k,v\n9,a\n9,b\n", "'mode': 'update', 'key': 'k'"),
                        "Line 3: This has the same key");
        QCOMPARE(m_box.sql("FROM t"), "9,old");
        VERIFY_CONTAINS(importCsv("v,k\nnew,9\nadded,1\n", "'mode': 'update', 'key': 'K'"),
                        ": 9,new;1,added");
    }

    void readsWorkbooksThatAnotherProgramWrote()
    {
        QCOMPARE(
            python(
                "book = openpyxl.Workbook(); book.active.title = 'Empty'; sheet = book.create_sheet('Data')\n"
                "sheet['B1'] = 'Report'\n"
                "for row in ([], [None, 'zip', 'n', 'day', 'at', 'ok'], [None, 1067, 0.1 + 0.2, "
                "datetime.date(2028, 2, 29), "
                "datetime.datetime(2027, 1, 2, 3, 4, 5), True], [None, '00420', 1.125]): sheet.append(row)\n"
                "sheet['B4'].number_format = '00000'; book.save('in.xlsx')"),
            "");
        QCOMPARE(import("in.xlsx").section('\n', 0, 0),
                 "zip text,n decimal(18,3),day date,at timestamp,ok boolean: "
                 "01067,0.300,2028-02-29,2027-01-02T03:04:05,true;00420,1.125,NULL,NULL,NULL");
        VERIFY_CONTAINS(import("in.xlsx", "'sheet': 'Gone'"), "The sheets are: Empty, Data.");
        m_box.write("fake.xlsx", "a,b\n");
        VERIFY_CONTAINS(import("fake.xlsx"), "cannot be read as a workbook");
    }

    void everyFormatGivesBackWhatWasExported_data()
    {
        QTest::addColumn<QString>("file");
        for (const char *file : {"out.csv", "out.xlsx", "out.parquet", "out.json"})
            QTest::newRow(file) << file;
    }

    void everyFormatGivesBackWhatWasExported()
    {
        QFETCH(const QString, file);
        m_box.sql("CREATE TABLE t AS FROM VALUES ('=1+1', 9007199254740993::HUGEINT, 12345678901234567.89, "
                  "DATE '2028-02-29', "
                  "TIMESTAMPTZ '2027-03-28T00:30:00.123456+05:45', true, 0.1::DOUBLE, [1, 2]), ('00420', 7, "
                  "1.5, DATE '1850-01-01', NULL, NULL, 1e300, NULL), "
                  "('東京, \"x\"', NULL, NULL, NULL, NULL, false, NULL, []) AS v(s, big, exact, day, moment, "
                  "flag, real, list)");
        const RowSet before = rowsOf("FROM t");
        QCOMPARE(exportRows(RowStream::of(before), m_box.folder() + '/' + file, warehouse()), 3);
        VERIFY_CONTAINS(import(file, "'mode': 'replace'"), ": " + rowsText(before));
        QVERIFY(rowsOf("FROM t") == before);
    }

    void textStaysTextInASpreadsheet()
    {
        const RowStream rows = RowStream::of(rowsOf(
            "SELECT '=1+1' AS a, '00420' AS b, 9007199254740993 AS c, 2.5 AS d, DATE '2028-02-29' AS e"));
        exportRows(rows, m_box.folder() + "/out.xlsx", warehouse());
        QCOMPARE(
            python(
                "print(*(f'{c.data_type}:{c.value}' for c in openpyxl.load_workbook('out.xlsx').active[2]))"),
            "s:=1+1 s:00420 s:9007199254740993 n:2.5 d:2028-02-29 00:00:00");
        exportRows(rows, m_box.folder() + "/out.csv", warehouse());
        VERIFY_CONTAINS(m_box.read("out.csv"), "\n'=1+1,");
        VERIFY_FAILS(exportRows(rows, m_box.folder() + "/out.doc", warehouse()), "has to end in");
    }

    void parquetKeepsTheLongestIntegers()
    {
        exportRows(RowStream::of(rowsOf(
                       "SELECT 170141183460469231731687303715884105727 AS a, sum(9007199254740993) AS b")),
                   m_box.folder() + "/out.parquet", warehouse());
        QCOMPARE(import("out.parquet"),
                 "a text,b decimal(38,0): 170141183460469231731687303715884105727,9007199254740993");
    }

    // Files that DuckDB reads by itself and those that Rowcall reads are both among these.
    void randomTextSurvivesCsv()
    {
        QRandomGenerator random(7);
        const Fields columns{
            {"id", Type(Kind::Integer, 64)}, {"a", Type(Kind::Text)}, {"b", Type(Kind::Text)}};
        for (int round = 0; round < 60; ++round) {
            RowSet rows(columns);
            for (int id = 0; id < 3; ++id) {
                Values cells{Value::fromCount(columns[0].type, id)};
                for (const CellText &cell : {randomCell(random), randomCell(random)})
                    cells.push_back(cell ? Value::text(*cell) : Value());
                rows.append(cells);
            }
            exportRows(RowStream::of(rows), m_box.folder() + "/out.csv", warehouse());
            const QString outcome = import("out.csv", "'mode': 'replace'");
            QVERIFY2(rowsOf("FROM t") == rows, qPrintable(outcome + m_box.read("out.csv")));
        }
    }

    void randomTextSurvivesTheClipboard()
    {
        QRandomGenerator random(8);
        for (int round = 0; round < 1000; ++round) {
            const QList<TextRow> rows{{randomCell(random), randomCell(random)},
                                      {randomCell(random), randomCell(random)}};
            const std::unique_ptr<QMimeData> data =
                toMimeData(rows, QList<Type>(2, Type(Kind::Text)), QLocale::c());
            QMimeData plain;
            plain.setText(data->text());
            QVERIFY2(fromMimeData(*data).rows == rows && fromMimeData(plain).rows == rows,
                     qPrintable(data->text()));
        }
    }
};

ROWCALL_SUITE(ImportTest)

} // namespace rowcall::test

#include "import_test.moc"
