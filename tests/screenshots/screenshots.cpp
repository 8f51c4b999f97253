#include "tests/support/window/driver.h"

namespace rowcall::test {

/// Takes the manual's pictures by using the real window as the tutorial says. Each step fails if the window
/// does not show what the picture is meant to.
class Screenshots : public QObject
{
    Q_OBJECT

public:
    static inline QString folder;

private:
    static void save(QWidget &widget, const QString &name)
    {
        // Previews and outputs arrive a moment after the page.
        QTest::qWait(600);
        QVERIFY(widget.grab().save(folder + '/' + name + ".png"));
    }

private slots:
    void tutorial()
    {
        Sandbox box(WorkspaceContent::Tutorial);
        box.write("rowcall.json", R"({"format": 1, "name": "Tutorial"})");
        Driver ui(box, {1440, 820});
        const QString grid = "Table config.property_segments";
        ui.clickTask("run_segment_analysis");
        ui.waitForText("control table · 3 rows");
        save(ui.window(), "design");

        ui.clickTask("read_segments");
        ui.clickCell(grid, 3, 0);
        ui.type("Historical Place\t100\n");
        ui.waitForText("1 unsaved change");
        save(ui.window(), "control-table");

        ui.press("F5");
        ui.waitForText("Succeeded 4");
        ui.clickCell("Iterations", 2, 2);
        save(ui.window(), "iterations");
        ui.press("Ctrl+4");
        ui.clickCell("Results", 0, 0);
        save(ui.window(), "results");

        const QString query = "queries/run_segment_analysis.sql";
        box.write(query, box.read(query).replace(
                             "AS avg_price",
                             "AS avg_price,\n       CASE WHEN :min_price > 200 THEN error('Too dear') END"));
        QTRY_VERIFY(ui.project().documents().code({Item::Query, query}).text().contains("Too dear"));
        ui.press("F5");
        ui.waitForText("Failed 1");
        ui.clickCell("Iterations", 2, 2);
        save(ui.window(), "failure");
    }

    void warehouse()
    {
        Sandbox box;
        Driver ui(box);
        ui.menu({"File", "Warehouses"});
        ui.click("Add warehouse…");
        for (const auto &[field, text] : Parameters{{"Name", "shop"},
                                                    {"Host", "db.example.com"},
                                                    {"Database", "shop"},
                                                    {"User", "analyst"},
                                                    {"Password", "an example"}})
            ui.fill(field, text);
        save(*QApplication::activeModalWidget(), "warehouse");
    }
};

ROWCALL_SUITE(Screenshots)

} // namespace rowcall::test

int main(int argc, char *argv[])
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale::English);
    rowcall::test::Screenshots::folder = QDir(QApplication::arguments().value(1)).absolutePath();
    return rowcall::test::runSuites({argv[0], "screenshots", "-silent"});
}

#include "screenshots.moc"
