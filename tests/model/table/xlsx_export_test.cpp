#include "model/table/export/exporter.h"
#include "model/table/import/importer.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

/// What another program, openpyxl, finds in an exported workbook.
class XlsxExportTest : public QObject
{
    Q_OBJECT

    Warehouse &local() { return m_box.workspace().warehouse(localWarehouseId); }
    QString path() const { return m_box.folder() + "/out.xlsx"; }
    void exportQuery(const QString &sql)
    {
        exportRows(RowStream::of(local().openSession()->query(sql).rows), path(), local());
    }

    ExportSheet sheetOf(const QString &sql)
    {
        return {RowStream::of(local().openSession()->query(sql).rows)};
    }

    /// What `code` prints about `sheet`.
    QString readBack(const QString &code) const
    {
        QProcess python;
        launchIn(m_box.folder(), python,
                 {"-c", "import openpyxl; sheet = openpyxl.load_workbook('out.xlsx').active\n" + code},
                 qEnvironmentVariable("ROWCALL_PYTHON"));
        const Answer answer = finish(python);
        return (answer.out + answer.err).trimmed();
    }

    Sandbox m_box;

private slots:
    void theCommandWritesADecimalPointInAnyLocale()
    {
        m_box.run(
            {.tasks = {m_box.sqlTask("t", "SELECT 217.25, 0.5::DOUBLE, TIMESTAMP '2027-01-02 12:00'")}});
        m_box.close();
        QCOMPARE(callIn(m_box.folder(), {"results", "1", "t", "-o", "out.xlsx"}).status, 0);
        QCOMPARE(readBack("print(*(cell.value for cell in sheet[2]))"), "217.25 0.5 2027-01-02 12:00:00");
    }

    void valuesAreUnchanged()
    {
        const QList<std::pair<QString, QString>> cases{
            {"'a_x0041_b'", "'a_x0041_b'"},
            {"'_x0041_x0042_'", "'_x0041_x0042_'"},
            {"' <r>&amp;</r> ' || chr(13) || chr(10) || chr(9)", R"(' <r>&amp;</r> \r\n\t')"},
            {"''", "''"},
            {"NULL", "None"},
            {"1234567890.1234567::DOUBLE", "1234567890.1234567"},
            {"0.1::DOUBLE + 0.2::DOUBLE", "0.30000000000000004"},
            {"1.7976931348623157e308", "1.7976931348623157e+308"},
            {"1e-320", "'1e-320'"},
            {"0.1::FLOAT", "0.1"},
            {"999999999999999", "999999999999999"},
            {"1000000000000001", "'1000000000000001'"},
            {"1234567890.1234567", "'1234567890.1234567'"},
            {"2.25::DECIMAL(38, 18)", "2.25"},
            {"false", "False"},
            {"TIMESTAMP '2027-01-01 01:02:03'", "datetime.datetime(2027, 1, 1, 1, 2, 3)"}};
        QStringList items;
        QStringList expected;
        for (const auto &[sql, python] : cases) {
            items << sql + " AS h_x0041_" + QString::number(items.size());
            expected << python;
        }
        exportQuery("SELECT " + items.join(", "));
        QCOMPARE(readBack("for cell in sheet[2]: print(repr(cell.value))").split('\n'), expected);
        QCOMPARE(readBack("print(sheet['A1'].value, sheet['A1'].font.b, sheet.freeze_panes)"),
                 "h_x0041_0 True A2");
    }

    void randomDoublesKeepEveryBit()
    {
        exportQuery("SELECT hash(range) / 7919 * pow(10, range % 40 - 30) AS x, x::TEXT FROM range(2000)");
        QCOMPARE(readBack("print(sum(x == float(text) for x, text in list(sheet.values)[1:]))"), "2000");
    }

    void randomTextComesBack()
    {
        const QStringList pieces{"_",
                                 "x",
                                 "_x",
                                 "005F",
                                 "0041",
                                 "\r",
                                 "\n",
                                 "\x01",
                                 "<",
                                 "&",
                                 " ",
                                 "東",
                                 "🏔",
                                 QString(QChar(0)),
                                 QString(QChar(0xffff))};
        QRandomGenerator random(3);
        RowSet rows({{"text", Type(Kind::Text)}});
        for (int row = 0; row < 500; ++row) {
            QString text = "a";
            for (int count = random.bounded(8); count > 0; --count)
                text += pieces[random.bounded(pieces.size())];
            rows.append(Values{Value::text(text + 'z')});
        }
        exportRows(RowStream::of(rows), path(), local());
        QCOMPARE(readBack("print(sheet.max_row)"), "501");
        importRows(*openImport(path(), {}, {}, local()), ImportTarget::named("texts", local()), local());
        QVERIFY(local().openSession()->query("FROM texts").rows == rows);
    }

    void columnsGoPastZ()
    {
        QStringList items;
        for (int column = 1; column <= 703; ++column)
            items << QString::number(column);
        exportQuery("SELECT " + items.join(", "));
        QCOMPARE(readBack("print(*(sheet[name + '2'].value for name in 'Z AA AZ BA ZZ AAA'.split()))"),
                 "26 27 52 53 702 703");
    }

    void aSheetIsReadyToSend()
    {
        ExportSheet sheet = sheetOf(
            "FROM (VALUES ('Lisbon harbour and old town', DATE '2027-01-31', 1234567.10, 0.25::DOUBLE), "
            "('Porto', NULL, -0.05, 0.5::DOUBLE)) t(branch, day, amount, share)");
        sheet.name = "Summary";
        sheet.title = "=January & more";
        sheet.formats = {{"amount", "euro"}, {"share", "percent"}, {"day", "month"}};
        sheet.totals = {"amount", "share"};
        QCOMPARE(exportSheets({sheet, sheetOf("SELECT 1 AS n")}, path(), local(), {}), 3);
        QCOMPARE(
            readBack(
                "print(sheet.parent.sheetnames, sheet['A1'].value, sheet['A1'].data_type, "
                "sheet['A3'].font.b)\n"
                "print(sheet.freeze_panes, sheet.auto_filter.ref, sheet.print_title_rows)\n"
                "print(*(cell.number_format for cell in sheet[4]), sep='|')\n"
                "print(*(cell.value for cell in sheet[6]), sheet['B4'].value)\n"
                "print(*(cell.value for cell in openpyxl.load_workbook('out.xlsx', "
                "data_only=True).active[6]))\n"
                "print(sheet.column_dimensions['A'].width > 27, sheet.column_dimensions['C'].width > 14)")
                .split('\n'),
            (QStringList{"['Summary', 'Sheet2'] =January & more s True", "A4 A3:D5 $3:$3",
                         "@|mmm\\ yyyy|#,##0.00\\ \"€\"|0.0%",
                         "Total None =SUBTOTAL(109,C4:C5) =SUBTOTAL(109,D4:D5) 2027-01-31 00:00:00",
                         "Total None 1234567.05 0.75", "True True"}));
    }

    void aTotalCountsNumbersThatAreWrittenAsText()
    {
        ExportSheet sheet = sheetOf("SELECT unnest([1000000000000001, -1000000000000000, 5]) AS n");
        sheet.totals = {"n"};
        exportSheets({sheet}, path(), local(), {});
        QCOMPARE(readBack("print(sheet['A5'].value)"), "6");
    }

    void widthsFitTheLastRowsOfALongSheet()
    {
        exportQuery("SELECT if(range = 39999, repeat('x', 40), 'y') AS t, range FROM range(40000)");
        QCOMPARE(readBack("print(sheet.column_dimensions['A'].width, sheet['B40001'].value)"), "42.0 39999");
    }

    void sheetNamesAreMadeLegal()
    {
        QList<ExportSheet> sheets;
        for (const QString &name : QStringList{"Q1/Q2: <a&b>?", "'s-Hertogenbosch's", "history",
                                               QString(40, 'n'), QString(35, 'N')}) {
            sheets << sheetOf("SELECT 1");
            sheets.last().name = name;
        }
        exportSheets(sheets, path(), local(), {});
        QCOMPARE(readBack("print(*sheet.parent.sheetnames, sep='|')"),
                 "Q1-Q2- <a&b>-|-s-Hertogenbosch's|history (2)|" + QString(31, 'n') + '|' + QString(27, 'N')
                     + " (2)");
    }

    void looksThatDoNotSuitTheirColumnAreRefused()
    {
        const RowStream rows = sheetOf("SELECT 'a' AS name, 1 AS amount").rows;
        const auto write = [&](const ExportSheet &sheet) { exportSheets({sheet}, path(), local(), {}); };
        VERIFY_FAILS(write({.rows = rows, .totals = {"amont"}}),
                     "There is no column amont. Did you mean amount?");
        VERIFY_FAILS(write({.rows = rows, .totals = {"name"}}), "name cannot be summed");
        VERIFY_FAILS(write({.rows = rows, .formats = {{"amount", "month"}}}),
                     "does not suit the column amount");
    }

    void textThatNoCellHoldsIsRefused()
    {
        VERIFY_FAILS(exportQuery("SELECT repeat('x', 32767 + range) AS long FROM range(2)"),
                     "Row 2, column long: A cell holds");
    }
};

ROWCALL_SUITE(XlsxExportTest)

} // namespace rowcall::test

#include "xlsx_export_test.moc"
