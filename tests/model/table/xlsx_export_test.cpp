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

    void textThatNoCellHoldsIsRefused()
    {
        VERIFY_FAILS(exportQuery("SELECT repeat('x', 32767 + range) AS long FROM range(2)"),
                     "Row 2, column long: A cell holds");
    }
};

ROWCALL_SUITE(XlsxExportTest)

} // namespace rowcall::test

#include "xlsx_export_test.moc"
