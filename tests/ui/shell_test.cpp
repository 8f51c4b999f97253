#include "model/data/files.h"
#include "model/python/interpreter.h"
#include "tests/support/window/driver.h"

#include <QComboBox>
#include <QScrollBar>
#include <QSpinBox>
#include <QStandardPaths>

namespace rowcall::test {

/// The SQL editor, files, and the promise that work is never lost.
class ShellTest : public QObject
{
    Q_OBJECT

    static constexpr auto lookupPath = "queries/read_segments.sql";

    Driver &ui() { return *m_ui; }

    CodeEditor &rewriteLookup(const QString &sql)
    {
        ui().open("read_segments");
        auto &editor = ui().find<CodeEditor>("SQL");
        ui().press("Ctrl+A");
        ui().type(sql);
        return editor;
    }

    std::optional<Sandbox> m_box;
    std::optional<Driver> m_ui;

private slots:
    void init()
    {
        m_box.emplace(WorkspaceContent::Tutorial);
        m_ui.emplace(*m_box);
    }

    void cleanup()
    {
        m_ui.reset();
        m_box.reset();
    }

    void theEditorRunsWithMarkersAndMarksErrors()
    {
        CodeEditor &editor = rewriteLookup("USE CATALOG samples;\nSELECT :n + 1, nope");
        ui().fill("n", "41");
        ui().waitForText("Line 2: Binder Error");
        QCOMPARE(editor.markedError().value_or(-1), editor.text().indexOf("nope"));

        ui().click(*editor.viewport(), {400, 200});
        ui().press("Backspace, Backspace, Backspace, Backspace");
        ui().type("current_database()");
        ui().press("Shift+Home, Ctrl+Return");
        QTRY_COMPARE(ui().cells("Result"), "42,samples");
    }

    void theEditorPagesAndCancels()
    {
        rewriteLookup("FROM range(100000000000);");
        ui().press("Ctrl+Return");
        ui().waitForText("scroll for more");
        ui().clickCell("Result", 0, 0);
        const int loaded = ui().find<GridView>("Result").model()->rowCount();
        ui().press("Ctrl+End");
        QTRY_VERIFY(ui().find<GridView>("Result").model()->rowCount() > loaded);

        ui().click(*ui().find<CodeEditor>("SQL").viewport(), {400, 200});
        ui().press("Ctrl+A");
        ui().type(endlessIf("true"));
        ui().press("F5");
        ui().click("Cancel");
        ui().waitForText("Canceled");
    }

    void theEditorCompletesAndReplaces()
    {
        CodeEditor &editor = rewriteLookup("FROM samples.wa\t.pr\t p WHERE p.bedr\t = 1 OR bedrooms = 2;");
        QCOMPARE(editor.text(),
                 "FROM samples.wanderbricks.properties p WHERE p.bedrooms = 1 OR bedrooms = 2;");
        ui().press("Ctrl+F");
        ui().type("bedrooms");
        ui().fill("Replace with", "bedrooms_2");
        ui().click("Replace all");
        QCOMPARE(editor.text().count("bedrooms_2 "), 2);
    }

    void renamingAQueryUpdatesItsJobs()
    {
        rewriteLookup("SELECT 7;");
        ui().menu({"File", "Rename file"});
        ui().type("run_segment_analysis\n");
        ui().waitForText("exists already");
        ui().fill("Name", "segments");
        ui().press("Return");
        for (const char *job : {"segment_analysis", "segment_analysis_notebook"})
            QCOMPARE(ui().project().workspace().loadJob(job).task("read_segments")->path,
                     "queries/segments.sql");
        QCOMPARE(ui().find<CodeEditor>("SQL").text(), "SELECT 7;");
        VERIFY_CONTAINS(m_box->read("queries/segments.sql"), "property_segments");
    }

    void renamingAJobKeepsItsRuns()
    {
        ui().press("F5");
        ui().waitForText("Run 1 of segment_analysis: Succeeded");
        ui().menu({"File", "Rename file"});
        ui().type("Prices\n");
        ui().press("Ctrl+2");
        QTRY_COMPARE(ui().cells("Iterations", {0}), "1;2;3");
        QCOMPARE(ui().project().workspace().loadJob("prices").name, "Prices");
    }

    void deletingSaysWhoUsesAFileAndGoesToTheTrash()
    {
        ui().open("read_segments");
        ui().menu({"File", "Duplicate file"});
        QCOMPARE(m_box->read("queries/read_segments_copy.sql"), m_box->read(lookupPath));
        ui().press("Alt+Left");
        ui().menu({"File", "Move file to trash"});
        ui().waitForText("Segment Analysis, Segment Analysis (notebook)");
        ui().click("Move to trash");
        QVERIFY(!QFile::exists(m_box->folder() + '/' + lookupPath));
        QVERIFY(filesUnder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation))
                    .contains("Trash/files/read_segments.sql"));
        ui().open("Segment Analysis");
        ui().waitForText("1 problem");
    }

    void anOutsideEditIsPickedUpAndNeverOverwritten()
    {
        ui().open("read_segments");
        m_box->write(lookupPath, "SELECT 1;");
        QTRY_COMPARE(ui().find<CodeEditor>("SQL").text(), "SELECT 1;");
        rewriteLookup("SELECT 2;");
        m_box->write(lookupPath, "SELECT 3;");
        ui().press("Ctrl+S");
        ui().waitForText("changed outside");
        QCOMPARE(m_box->read(lookupPath), "SELECT 3;");
        ui().click("Keep my changes");
        QCOMPARE(m_box->read(lookupPath), "SELECT 2;");
    }

    void aConflictEndsWhenTheFileIsAsBefore()
    {
        const QString before = m_box->read(lookupPath);
        rewriteLookup("SELECT 'mine'");
        m_box->write(lookupPath, "SELECT 'of another branch'");
        ui().waitForText("was changed outside Rowcall");
        m_box->write(lookupPath, before);
        QTRY_VERIFY(!ui().visibleText().contains("was changed outside Rowcall"));
        ui().press("Ctrl+S");
        QCOMPARE(m_box->read(lookupPath), "SELECT 'mine'");
    }

    void noStatementRunsWhileAMarkerLacksItsValue()
    {
        rewriteLookup("CREATE TABLE early AS SELECT 1; SELECT :later");
        ui().press("F5");
        ui().waitForText(":later has no value");
        VERIFY_FAILS(ui().sql("FROM early"), "does not exist");
    }

    void aNotebookThatIsNamedWithoutItsSuffixIsTheSameFile()
    {
        const QString path = "jobs/segment_analysis_notebook.json";
        m_box->write(path, m_box->read(path).remove(".py"));
        QTRY_VERIFY(!ui().job("segment_analysis_notebook").tasks.last().path.endsWith(".py"));
        ui().open("run_segment_analysis", 1);
        ui().menu({"File", "Move file to trash"});
        ui().waitForText("These jobs cannot run without it");
    }

    void aBrokenJobFileSaysWhyAndRecovers()
    {
        const QString good = m_box->read("jobs/segment_analysis.json");
        m_box->write("jobs/segment_analysis.json", "{\"tasks\": [");
        ui().waitForText("jobs/segment_analysis.json: Not valid JSON");
        m_box->write("jobs/segment_analysis.json", good);
        ui().pointOn("process_segments");
    }

    void aFailedSaveKeepsTheEdit()
    {
        CodeEditor &editor = rewriteLookup("SELECT 2;");
        // Not even root can write through a file that stands where the folder should be.
        QVERIFY(QDir(m_box->folder() + "/queries").removeRecursively());
        m_box->write("queries", "");
        ui().press("Ctrl+S");
        ui().waitForText("Your changes are kept.");
        QCOMPARE(editor.text(), "SELECT 2;");
    }

    void closingAsksAndSavesTheOpenCell()
    {
        ui().clickCell("Table config.property_segments", 2, 1);
        ui().type("300");
        ui().window().close();
        ui().click("Stay");
        QVERIFY(ui().window().isVisible());
        ui().press("Ctrl+Q");
        ui().click("Save all");
        QTRY_VERIFY(!ui().window().isVisible());
        QCOMPARE(ui().sql("SELECT max(min_price) FROM config.property_segments"), "300");
    }

    void aCrashLeavesUnsavedEditsRecoverable()
    {
        ui().clickCell("Table config.property_segments", 2, 1);
        ui().type("300\n");
        ui().fill("Job name", "Draft");
        rewriteLookup("SELECT 9;");
        const QString drafts = m_box->folder() + "/.rowcall/unsaved/";
        QHash<QString, QString> left;
        ui().waitUntil(
            [&] {
                for (const QString &file : QDir(drafts).entryList({"*.json"}))
                    left[file] = readTextFile(drafts + file);
                return left.size() == 3 && left.values().join(' ').contains("SELECT 9;");
            },
            "the drafts");
        // An orderly end removes what a crash would have left.
        m_ui.reset();
        QVERIFY(filesUnder(drafts).isEmpty());
        for (const auto [file, text] : left.asKeyValueRange())
            writeTextFile(drafts + file, text);

        m_ui.emplace(*m_box);
        ui().waitForText("Your unsaved changes are back");
        ui().press("Ctrl+Shift+S");
        QTRY_COMPARE(ui().sql("SELECT max(min_price) FROM config.property_segments"), "300");
        QCOMPARE(m_box->read(lookupPath), "SELECT 9;");
        QCOMPARE(ui().project().workspace().loadJob("segment_analysis").name, "Draft");
    }

    void switchesWorkspaces()
    {
        const QTemporaryDir other;
        ui().menu({"File", "New workspace"});
        ui().fill("Folder", other.filePath("not there yet"));
        ui().click("Create");
        ui().waitForText("Run a query for each row of a list");
        ui().sidebarRow("properties");
        ui().menu({"File", "Recent workspaces", m_box->folder()});
        ui().pointOn("process_segments");
    }

    void aTemplateOpensReadyToRunAndLinksToChildRuns()
    {
        ui().menu({"File", "New job from template", "Per customer"});
        ui().pointOn("each_customer");
        m_box->save({.name = "Caller",
                     .tasks = {{.key = "call", .type = &TaskType::runJob(), .path = "per_customer"}}});
        ui().open("Caller");
        ui().press("F5");
        ui().click("Open the child run");
        QTRY_COMPARE(ui().cells("Iterations", {1, 2}),
                     "Succeeded,Agency A;Succeeded,Agency B;Succeeded,Agency C");
    }

    void settingsChooseThePython()
    {
        const QByteArray fixed = qgetenv("ROWCALL_PYTHON");
        const auto restore = qScopeGuard([&] { qputenv("ROWCALL_PYTHON", fixed); });
        qunsetenv("ROWCALL_PYTHON");
        ui().menu({"File", "Settings"});
        ui().fill("Python for notebooks", "no-such-python");
        ui().waitForText("apt install python3");
        ui().fill("Python for notebooks", fixed);
        ui().waitForText(", pandas ");
        QCOMPARE(pythonInterpreter(), fixed);
    }

    void theThemeChangesAtOnce()
    {
        const auto lightness = [this] {
            return ui().window().grab().toImage().pixelColor(100, 800).lightness();
        };
        ui().menu({"View", "Theme", "Dark"});
        QVERIFY(lightness() < 50);
        ui().menu({"View", "Theme", "Light"});
        QVERIFY(lightness() > 200);
    }

    void everyControlHasANameAndTheWindowFitsASmallScreen()
    {
        ui().find<GridView>("Table config.property_segments");
        ui().press("F5");
        ui().find<GridView>("Output table");
        ui().open("read_segments");
        ui().open("run_segment_analysis", 1);
        ui().open("properties");
        for (const QWidget *widget : ui().window().findChildren<QWidget *>()) {
            const bool isPart =
                qobject_cast<QComboBox *>(widget->parent()) || qobject_cast<QSpinBox *>(widget->parent());
            const bool isControl =
                qobject_cast<const QPushButton *>(widget) || qobject_cast<const QLineEdit *>(widget)
                || qobject_cast<const QSpinBox *>(widget) || qobject_cast<const QTableView *>(widget);
            QVERIFY2(!isControl || isPart || !widget->accessibleName().isEmpty(),
                     widget->parent()->metaObject()->className());
        }
        const QSize minimum = ui().window().minimumSizeHint();
        QVERIFY2(minimum.width() <= 1280 && minimum.height() <= 680,
                 qPrintable(QString("%1 × %2").arg(minimum.width()).arg(minimum.height())));
    }
};

ROWCALL_SUITE(ShellTest)

} // namespace rowcall::test

#include "shell_test.moc"
