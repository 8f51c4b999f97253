#include "model/data/files.h"
#include "model/table/import/workbook/workbook.h"
#include "tests/support/imports.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

/// Workbooks as other programs write them, in .xlsx, .xls and .ods.
class WorkbookFormatsTest : public QObject
{
    Q_OBJECT

    /// Writes in.xlsx with the header v and then `rows`, which are XML. `change` is Python that may alter the
    /// dictionary `parts`.
    void writeXlsx(const QString &rows, const QString &change = {}, const QString &format = "General")
    {
        QCOMPARE(
            runPython(
                m_box,
                QString("import zipfile\n"
                        "def links(**kinds): return '<Relationships>' + ''.join(f'<Relationship Id=\"{k}\" "
                        "Type=\"x/{k}\" Target=\"{t}\"/>' for k, t in kinds.items()) + '</Relationships>'\n"
                        "code = \"\"\"%3\"\"\"\n"
                        "parts = {'_rels/.rels': links(officeDocument='xl/workbook.xml'),\n"
                        "  'xl/_rels/workbook.xml.rels': links(one='one.xml', two='two.xml', "
                        "styles='styles.xml'),\n"
                        "  'xl/workbook.xml': '<workbook><sheets><sheet name=\"One\" "
                        "id=\"one\"/></sheets></workbook>',\n"
                        "  'xl/styles.xml': f\"<styleSheet><numFmt numFmtId='164' "
                        "formatCode='{code}'/><cellXfs><xf/><xf numFmtId='{code if code == '81' else "
                        "164}'/></cellXfs></styleSheet>\",\n"
                        "  'xl/one.xml': \"\"\"<worksheet><row><c "
                        "t=\"str\"><v>v</v></c></row>%1</worksheet>\"\"\"}\n"
                        "%2\n"
                        "with zipfile.ZipFile('in.xlsx', 'w') as book:\n"
                        "    for name, text in parts.items(): book.writestr(name, text)\n")
                    .arg(rows, change, format)),
            "");
    }

    QString importXlsx(const QString &rows, const QString &change = {}, const QByteArray &settings = {})
    {
        writeXlsx(rows, change);
        return importFile(m_box, "in.xlsx", settings);
    }

    void writeWithOpenpyxl(const QString &rows, const QString &change = {})
    {
        QCOMPARE(
            runPython(m_box, "import openpyxl\nbook = openpyxl.Workbook(); sheet = book.active\nfor row in "
                                 + rows + ": sheet.append(row)\n" + change + "\nbook.save('in.xlsx')"),
            "");
    }

    void writeXls(const QString &code)
    {
        QCOMPARE(
            runPython(
                m_box,
                "import xlwt, datetime, struct\nbook = xlwt.Workbook(); sheet = book.add_sheet('Zürich')\n"
                "def add(row, *cells):\n  for column, cell in enumerate(cells): sheet.write(row, column, "
                "*(cell if type(cell) is tuple else (cell,)))\n"
                "def shown(value, code): return value, xlwt.easyxf(num_format_str=code)\n"
                    + code),
            "");
    }

    Sandbox m_box;

private slots:
    void init() { m_box.sql("DROP TABLE IF EXISTS t"); }

    void aCellReadsAsItShows_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("table");
        const auto row = [](const char *format, const QString &value, const char *table) {
            QTest::newRow(table) << format << "<c s='1'><v>" + value + "</v></c>" << table;
        };
        row("General", "1.23456789012345E+17", "v bigint: 123456789012345000");
        row("#,##0.00 USD", "1250.5", "v decimal(18,1): 1250.5");
        row("# ##0", "1250", "v bigint: 1250");
        row("00000-0000", "21341234", "v text: 02134-1234");
        row("00000;@", "2134", "v text: 02134");
        row("[&lt;=99999]00000;00000\\\\-0000", "21341235", "v text: 02134-1235");
        row("81", "46447", "v date: 2027-03-01");
        row("[$-407]d. mmmm yyyy;@", "46448", "v date: 2027-03-02");
        row("hh:mm:ss.000", "0.5", "v time: 12:00:00");
        QTest::newRow("words for truth") << "General" << "<c t='b'><v>false</v></c>" << "v boolean: false";
    }

    void aCellReadsAsItShows()
    {
        QFETCH(const QString, format);
        QFETCH(const QString, cell);
        QFETCH(const QString, table);
        writeXlsx("<row>" + cell + "</row>", {}, format);
        QCOMPARE(importFile(m_box, "in.xlsx"), table);
    }

    void whatIsMissingIsRefused()
    {
        const QString one = "<row><c><v>1</v></c></row>";
        VERIFY_CONTAINS(importXlsx("<row><c t='s'><v>0</v></c></row>"), "The text of A2 is missing");
        VERIFY_CONTAINS(importXlsx("<row><c><v>1,5</v></c></row>"), "The number in A2 cannot be read");
        VERIFY_CONTAINS(importXlsx("<row><c s='1'><v>1</v></c></row>", "del parts['xl/styles.xml']"),
                        "The format of A2 is missing");
        VERIFY_CONTAINS(
            importXlsx(
                one,
                R"(parts['xl/workbook.xml'] = '<w><sheet name="A" id="two"/><sheet name="B" id="one"/></w>')"),
            "Sheet A: The workbook is damaged. Its part xl/two.xml is missing");
        const QString zero = "<row><c><f>2*21</f><v>0</v></c></row>";
        VERIFY_CONTAINS(
            importXlsx(
                zero,
                R"(parts['xl/workbook.xml'] = '<w><sheet name="A" id="one"/><calcPr fullCalcOnLoad="1"/></w>')"),
            "The formula in A2 has no result");
        QCOMPARE(importXlsx(zero), "v bigint: 0");
    }

    void partsAreWhereTheRelationsSay()
    {
        QCOMPARE(importXlsx("<row><c><v>1</v></c></row>",
                            "parts = {name.replace('xl/', '').replace('workbook', 'b2'): "
                            "text.replace('xl/workbook', '/b2') for name, text in parts.items()}"),
                 "v bigint: 1");
    }

    void rowsHaveTheSheetsOwnNumbers()
    {
        writeWithOpenpyxl(R"([['List\nfor\nJanuary'], [], ['k', 'n'], ['a\nb', 1], ['c', 'many']])");
        m_box.sql("CREATE TABLE t (k TEXT, n INT)");
        VERIFY_CONTAINS(importFile(m_box, "in.xlsx", "'header_row': 3"), "Row 5, column n: “many”");
    }

    void errorsCanBeNull()
    {
        writeWithOpenpyxl("[[None, '#REF!'], [], [None, 'k', 'n'], [None, 'a', 1], [None, 'b', '#N/A']]");
        QCOMPARE(importFile(m_box, "in.xlsx"),
                 "The cell C5 has the error #N/A instead of a value. [errors=null]");
        VERIFY_CONTAINS(importFile(m_box, "in.xlsx", "'errors': 'null'"), "k text,n bigint: a,1;b,NULL");
    }

    void aMergedValueIsInEachRow()
    {
        writeWithOpenpyxl("[['Title'], ['k', 'n'], ['North', 1], [None, 2], [None, 3]]",
                          "sheet.merge_cells('A1:B1'); sheet.merge_cells('A3:A4')");
        VERIFY_CONTAINS(importFile(m_box, "in.xlsx"), ": North,1;North,2;NULL,3\n");
    }

    void hiddenRowsAndTheirSumAreAChoice()
    {
        writeXlsx("<row><c><v>10</v></c></row><row "
                  "hidden='1'><c><v>20</v></c></row><row><c><f>SUBTOTAL(109,A2:A3)</f><v>10</v></c></row>");
        VERIFY_CONTAINS(importFile(m_box, "in.xlsx"), "Row 4: This looks like a totals row");
        VERIFY_CONTAINS(importFile(m_box, "in.xlsx", "'totals': 'skip'"),
                        ": 10;20\n1 row of totals is left out.\n1 row that the sheet hides is imported too. "
                        "[hidden_rows=skip]");
        VERIFY_CONTAINS(
            importFile(m_box, "in.xlsx", "'totals': 'skip', 'hidden_rows': 'skip', 'mode': 'replace'"),
            ": 10\n");
    }

    void readsXls()
    {
        writeXls(R"(
add(0, 'k', 'zip', 'n', 'd', 'ok', 'twice')
add(1, '東京', shown(1067, '00000'), 0.07, shown(datetime.date(2028, 2, 29), 'dd.mm.yyyy'), True, xlwt.Formula('C2*2'))
sheet.write_merge(2, 3, 0, 0, 'North'); sheet.write(2, 2, -3); sheet.write(3, 2, 1234567.891); sheet.row(3).hidden = True
book.save('stale.xls')
open('in.xls', 'wb').write(open('stale.xls', 'rb').read().replace(struct.pack('<Q', 0xFFFF000000000003), struct.pack('<d', 0.14)))
)");
        VERIFY_CONTAINS(importFile(m_box, "stale.xls"), "The formula in F2 has no result");
        VERIFY_CONTAINS(importFile(m_box, "in.xls", "'sheet': 'Zürich'"),
                        "k text,zip text,n decimal(18,3),d date,ok boolean,twice decimal(18,2): "
                        "東京,01067,0.070,2028-02-29,true,0.14;"
                        "North,NULL,-3.000,NULL,NULL,NULL;North,NULL,1234567.891,NULL,NULL,NULL\n1 row that "
                        "the sheet hides");
    }

    void textsInAnXlsRunOverManyRecords()
    {
        writeXls("add(0, 'k')\nfor n in range(1, 3001): add(n, 'ä語'[n % 2] * (n % 50) + 'x' + "
                 "str(n))\nbook.save('in.xls')");
        importFile(m_box, "in.xls");
        QCOMPARE(m_box.sql("SELECT count(*) FROM t, range(1, 3001) r(n) WHERE k = repeat(['ä', '語'][n % 2 + "
                           "1], n % 50) || 'x' || n"),
                 "3000");
    }

    void aDamagedXlsIsReadOrRefused()
    {
        writeXls("add(0, 'k', 'n'); add(1, 'a', 1.5, 2, 3); sheet.write_merge(2, 3, 0, 0, 'b'); "
                 "book.save('in.xls')");
        const QString path = m_box.folder() + "/in.xls";
        const QByteArray whole = readFile(path, 1 << 20);
        QRandomGenerator random(5);
        int refused = 0;
        for (int round = 0; round < 400; ++round) {
            QByteArray bytes = round % 10 == 0 ? whole.left(random.bounded(whole.size())) + ' ' : whole;
            for (int change = 0; change < 8; ++change)
                bytes[random.bounded(bytes.size())] = char(random.bounded(256));
            QFile file(path);
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) > 0 && file.flush());
            try {
                refused += readWorkbook(path, {}).problem ? 1 : 0;
            } catch (const Error &) {
                ++refused;
            }
        }
        QVERIFY(refused > 0 && refused < 400);
    }

    void readsOds()
    {
        QCOMPARE(runPython(m_box,
                           "import zipfile\n"
                           "def cell(attributes, text='', more=''): return f'<table-cell "
                           "{attributes}>{more}<p>{text}</p></table-cell>'\n"
                           "def row(*cells, attributes=''): return f'<table-row {attributes}>' + "
                           "''.join(cells) + '<table-cell number-columns-repeated=\"16000\"/></table-row>'\n"
                           "rows = (row(*(cell('value-type=\"string\"', name) for name in ('k', 'zip', 'n', "
                           "'d', 't', 'ok')))\n"
                           "  + row(cell('value-type=\"string\" number-rows-spanned=\"2\"', 'a<s "
                           "c=\"2\"/><span>b</span></p><p>c', '<annotation><p>note</p></annotation>'),\n"
                           "        cell('value-type=\"float\" value=\"1067\"', '01067'), "
                           "cell('value-type=\"percentage\" value=\"0.125\"', '13%'),\n"
                           "        cell('value-type=\"date\" date-value=\"2028-02-29\"'), "
                           "cell('value-type=\"time\" time-value=\"PT08H30M00S\"'),\n"
                           "        cell('value-type=\"boolean\" boolean-value=\"false\"', 'FALSCH'))\n"
                           "  + row('<covered-table-cell/>', cell('value-type=\"float\" value=\"7\" "
                           "number-columns-repeated=\"2\"', '7'), attributes='visibility=\"filter\"')\n"
                           "  + row(attributes='number-rows-repeated=\"1048000\"'))\n"
                           "with zipfile.ZipFile('in.ods', 'w') as book:\n"
                           "    book.writestr('content.xml', '<c><style name=\"h\"><table-properties "
                           "display=\"false\"/></style><table name=\"Old\" style-name=\"h\">'\n"
                           "                  + row(cell('value-type=\"string\"', 'x')) + f'</table><table "
                           "name=\"Data\">{rows}</table></c>')\n"),
                 "");
        VERIFY_CONTAINS(importFile(m_box, "in.ods"), "k text,zip text,n decimal(18,3),d date,t time,ok "
                                                     "boolean: a  b\nc,01067,0.125,2028-02-29,08:30:00,false;"
                                                     "a  b\nc,7,7.000,NULL,NULL,NULL\nThe sheet Data is "
                                                     "read, and no other.\n1 row that the sheet hides");
    }
};

ROWCALL_SUITE(WorkbookFormatsTest)

} // namespace rowcall::test

#include "workbook_formats_test.moc"
