#include "model/data/files.h"
#include "tests/support/window/driver.h"
#include "views/help/manual_view.h"

#include <QListWidget>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollBar>

namespace rowcall::test {

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void helpOpensTheManualAndItsLinksWork()
    {
        Sandbox box;
        Driver ui(box);
        ui.press("F1");
        auto &manual = ui.find<ManualView>();
        QVERIFY(manual.toPlainText().startsWith("Tutorial"));
        auto &pages = ui.find<QListWidget>("Pages");
        ui.click(*pages.viewport(),
                 pages.visualItemRect(pages.findItems("Crash safety", Qt::MatchExactly).first()).center());
        QVERIFY(manual.find("Repair", QTextDocument::FindCaseSensitively));
        QTextCursor link = manual.textCursor();
        link.setPosition(link.selectionStart() + 2);
        ui.click(*manual.viewport(), manual.cursorRect(link).center());
        QCOMPARE(pages.currentItem()->text(), "Runs");
        QVERIFY(manual.verticalScrollBar()->value() > 0);
        QTest::mouseClick(manual.window()->findChild<QPushButton *>(), Qt::LeftButton);
        QCOMPARE(pages.currentItem()->text(), "Crash safety");
        QTest::keyClicks(&ui.find<QLineEdit>("Search the manual"), "sslmode unixodbc");
        QCOMPARE(pages.currentItem()->text(), "Warehouses");
        QVERIFY(manual.extraSelections().size() >= 2);
    }

    void theListOfShortcutsHasThemAll()
    {
        Sandbox box;
        Driver ui(box);
        ui.menu({"Help", "Keyboard shortcuts"});
        const QString shown = ui.find<ManualView>().toPlainText();
        QVERIFY(shown.startsWith("Keys"));
        for (const QAction *action : ui.window().menuBar()->findChildren<QAction *>())
            VERIFY_CONTAINS(shown, action->shortcut().toString().replace("Return", "Enter"));
    }

    void everyPageIsListedAndEveryLinkLeadsSomewhere()
    {
        const QRegularExpression link(R"(\]\(([^)#]*)#?([^)]*)\))");
        const QRegularExpression punctuation("[^\\w\\n# -]");
        const QDir project(ROWCALL_FIXTURES "/../..");
        for (const QString &page : filesUnder(":/manual").filter(QRegularExpression("\\.md$"))) {
            QVERIFY2(page == "README.md" || ManualView::textOf("README.md").contains("](" + page + ") |"),
                     qPrintable(page));
            for (const QRegularExpressionMatch &match : link.globalMatch(ManualView::textOf(page))) {
                const QString target =
                    match.captured(1).isEmpty() ? page : QDir::cleanPath(page + "/../" + match.captured(1));
                const QString place = page + ": " + match.captured();
                QVERIFY2(project.exists(target), qPrintable(place));
                const QString headings =
                    match.captured(2).isEmpty()
                        ? "#-\n"
                        : ManualView::textOf(target).toLower().remove(punctuation).replace(' ', '-');
                QVERIFY2(headings.contains("#-" + match.captured(2) + '\n'), qPrintable(place));
            }
        }
    }
};

ROWCALL_SUITE(ManualTest)

} // namespace rowcall::test

#include "manual_test.moc"
