#include "model/data/files.h"
#include "model/job/mail_type.h"
#include "model/job/write_type.h"
#include "model/table/export/exporter.h"
#include "tests/support/smtp_server.h"
#include "tests/support/window/driver.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QPlainTextEdit>

namespace rowcall::test {

/// Stands in for the desktop's programs.
class OpenedFiles : public QObject
{
    Q_OBJECT

public:
    OpenedFiles() { QDesktopServices::setUrlHandler("file", this, "open"); }
    ~OpenedFiles() override { QDesktopServices::unsetUrlHandler("file"); }
    Q_DISABLE_COPY_MOVE(OpenedFiles)

    QStringList paths;

public slots:
    void open(const QUrl &url) { paths << url.toLocalFile(); }
};

/// The forms of Write file and Send mail, and the mail settings.
class DeliveryTest : public QObject
{
    Q_OBJECT

    Driver &ui() { return *m_ui; }

    void openWindow()
    {
        m_box->save(m_job);
        m_ui.emplace(*m_box, QSize(1600, 1100));
        ui().waitForText("control table · 7 rows");
    }

    void addStep(const QString &type)
    {
        ui().clickAddStep("loop");
        ui().menu({type});
    }

    void typeInto(const QString &box, const QString &text)
    {
        ui().click(ui().find<QPlainTextEdit>(box), {20, 10});
        ui().type(text);
    }

    void tick(const QString &box) { ui().click(ui().find<QCheckBox>(box), {8, 8}); }

    void waitForFiles(const QString &folder, qsizetype count)
    {
        ui().waitUntil([&] { return filesUnder(m_box->folder() + '/' + folder).size() == count; }, folder);
        ui().waitForText("Succeeded 7");
    }

    std::optional<Sandbox> m_box;
    std::optional<Driver> m_ui;
    Job m_job;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql(
            "CREATE TABLE branches AS SELECT branch, 'manager' || i || '@example.com' AS manager FROM "
            "unnest(['Köln/Süd', 'Lisbon', 'Oslo', 'Porto', 'Riga', 'Turin', 'York']) WITH ORDINALITY "
            "t(branch, i);"
            "CREATE TABLE sales AS SELECT branch, DATE '2027-01-01' + range::INT AS day, "
            "['Espresso machine', 'Grinder', 'Service contract, 24 months'][range % 3 + 1] AS product, "
            "(range * 137.25)::DECIMAL(10, 2) AS amount FROM branches, range(30)");
        m_job = m_box->stepsJob(
            "FROM branches",
            {{"summary",
              "SELECT product, sum(amount) AS amount FROM sales WHERE branch = :branch GROUP BY ALL"},
             {"detail", "SELECT day, product, amount FROM sales WHERE branch = :branch"}});
    }

    void cleanup()
    {
        m_ui.reset();
        m_box.reset();
    }

    void aWorkbookAndADraftForEachBranch()
    {
        openWindow();
        addStep("Write file");
        ui().waitForText("Name the file to write.");
        ui().fill("File", "reports/{{input.branch}}.xlsx");
        ui().waitForText("Row 1: reports/Köln-Süd.xlsx");
        ui().rememberJob();
        ui().choose("Rows from", "summary");
        ui().expectOneUndoStep();
        ui().fill("Title of sheet 1", "January in {{input.branch}}");
        ui().click("Add a sheet");
        ui().click("Formats and totals of sheet 2");
        ui().choose("Format of amount", "Euros");
        tick("Total of amount");
        ui().click("Apply");
        const QList<SheetSettings> sheets = sheetsOf(*ui().job().task("write_file"));
        QCOMPARE(sheets.size(), 2);
        QCOMPARE(sheets.last().source + ' ' + sheets.last().formats["amount"] + ' '
                     + sheets.last().totals.join(','),
                 "detail euro amount");

        addStep("Send mail");
        ui().fill("To", "{{input.manager}}");
        ui().fill("Subject", "Sales of {{input.branch}}");
        typeInto("Text", "Hello,\nyour figures are attached.");
        typeInto("Attachments", "reports/{{input.branch}}.xlsx");
        tick("Save drafts instead of sending");
        ui().waitForText("To: manager1@example.com\nSubject: Sales of Köln/Süd\nAttached: "
                         "reports/Köln-Süd.xlsx\n\nHello,");
        ui().clickCell("Table main.branches", 2, 0);
        ui().waitForText("Subject: Sales of Oslo");

        ui().press("F5");
        waitForFiles("drafts", 7);
        const QString draft = m_box->folder() + "/drafts/" + filesUnder(m_box->folder() + "/drafts").first();
        QCOMPARE(
            readMail(
                draft,
                "import io, openpyxl\n"
                "book = openpyxl.load_workbook(io.BytesIO(next(mail.iter_attachments()).get_content()))\n"
                "print(book.sheetnames, book['summary']['A1'].value, book['detail']['C32'].value)"),
            "['summary', 'detail'] January in Köln/Süd =SUBTOTAL(109,C2:C31)");
    }

    void theMonthEndPackIsBuiltFromAnExcelList()
    {
        Warehouse &local = m_box->workspace().warehouse(localWarehouseId);
        const QString list = m_box->folder() + "/List.xlsx";
        exportRows(RowStream::of(local.openSession()->query("FROM branches").rows), list, local);
        m_box->save({});
        m_ui.emplace(*m_box, QSize(1600, 1100));
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(list)});
        ui().drop(*ui().canvas().viewport(), {200, 120}, file);
        ui().menu({"Job", "Add task", "For each"});
        ui().fill("Task name", "loop");
        addStep("SQL query");
        ui().choose("Query", "detail");
        ui().click("Map columns by name");
        addStep("Write file");
        ui().fill("File", "reports/{{input.branch}}.xlsx");
        ui().choose("Rows from", "detail");
        addStep("Send mail");
        ui().fill("To", "{{input.manager}}");
        ui().fill("Subject", "Sales");
        typeInto("Attachments", "reports/{{input.branch}}.xlsx");
        tick("Save drafts instead of sending");
        ui().press("F5");
        waitForFiles("drafts", 7);
        QCOMPARE(filesUnder(m_box->folder() + "/reports").first(), "Köln-Süd.xlsx");
    }

    void theTemplateRunsAtOnce()
    {
        openWindow();
        ui().menu({"File", "New job from template", "Month-end pack"});
        ui().pointOn("workbook");
        ui().press("F5");
        ui().waitForText("Succeeded 4");
        QCOMPARE(filesUnder(m_box->folder() + "/packs/2027-01").join(' '),
                 "Airport.xlsx Harbour.xlsx North-East.xlsx Old Town.xlsx");
        QCOMPARE(filesUnder(m_box->folder() + "/drafts").size(), 4);
    }

    void theRunLinksToTheFile()
    {
        Task write{.key = "write", .type = &writeType(), .parent = "loop"};
        write.settings.setText("path", "reports/{{input.branch}}.csv");
        setSheets(write, {{.source = "detail"}});
        m_job.tasks << write;
        openWindow();
        ui().press("F5");
        waitForFiles("reports", 7);
        ui().clickCell("Iterations", 1, 0);
        const OpenedFiles opened;
        ui().click("Open Lisbon.csv");
        QCOMPARE(opened.paths, QStringList{m_box->folder() + "/reports/Lisbon.csv"});
    }

    void theServerIsSetUpAndARunAsksBeforeItSends()
    {
        const SmtpServer server;
        changeSettingsFile(m_box->folder() + "/rowcall.json", [&server](JsonObject &json) {
            json.set("mail", Value::record({{"ca_file", server.settings().json.value("ca_file")}}));
        });
        Task mail{.key = "mail", .type = &mailType(), .parent = "loop"};
        mail.settings.setText("to", "{{input.manager}}");
        mail.settings.setText("subject", "Sales");
        m_job.tasks << mail;
        openWindow();
        ui().press("F5");
        ui().waitForText("Nothing ran. Mail settings");

        ui().clickTask("mail");
        ui().click("Mail server settings");
        ui().fill("Mail server", "127.0.0.1");
        ui().fill("Port", server.settings().text("port"));
        ui().fill("User", "ana");
        ui().fill("Password", "wrong");
        ui().fill("Sender", "ana@example.com");
        ui().click("Test");
        ui().waitForText("refused the login of ana");
        ui().fill("Password", "s3cret");
        ui().click("Test");
        ui().waitForText("The server has accepted these settings.");
        ui().click("Save mail settings");
        ui().waitForText("Saved.");
        QVERIFY(!m_box->read("rowcall.json").contains("s3cret"));

        ui().open("Job");
        ui().press("F5");
        ui().waitForText("Send 7 mails?");
        ui().press("Escape");
        QVERIFY(ui().project().workspace().history().runs().isEmpty());
        ui().press("F5");
        ui().click("Run and send");
        ui().waitForText("Succeeded 7");
        QCOMPARE(server.mails().size(), 7);
    }
};

ROWCALL_SUITE(DeliveryTest)

} // namespace rowcall::test

#include "delivery_test.moc"
