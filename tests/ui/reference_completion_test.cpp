#include "model/job/mail_type.h"
#include "model/job/write_type.h"
#include "tests/support/window/driver.h"

#include <QLineEdit>

namespace rowcall::test {

class ReferenceCompletionTest : public QObject
{
    Q_OBJECT

private slots:
    void completes_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("reference");
        QTest::newRow("a name that needs backticks") << "{{input.e" << "{{input.`E-mail`}}";
        QTest::newRow("the file of an earlier step") << "{{.path" << "{{tasks.pack.output.first_row.path}}";
    }

    void completes()
    {
        QFETCH(const QString, typed);
        Sandbox box;
        Job job = box.loopJob("SELECT 'ann@example.com' AS \"E-mail\"", "SELECT 1 AS n");
        job.tasks << Task{.key = "pack", .type = &writeType(), .parent = "loop"}
                  << Task{.key = "send", .type = &mailType(), .parent = "loop"};
        box.save(job);
        Driver ui(box);
        ui.clickTask("send");
        QTRY_VERIFY(ui.cells("Lookup result").startsWith("ann@example.com"));
        auto &field = ui.find<QLineEdit>("Subject");
        ui.click(field, field.rect().center());
        ui.type(typed + '\n');
        QTEST(field.text(), "reference");
    }
};

ROWCALL_SUITE(ReferenceCompletionTest)

} // namespace rowcall::test

#include "reference_completion_test.moc"
