#include "model/job/task_settings.h"
#include "tests/support/window/driver.h"
#include "views/design/design_page.h"
#include "views/inspector/type_forms.h"
#include "views/support/dialog.h"
#include "views/support/text_box.h"

namespace rowcall::test {

class SettingsFormTest : public QObject
{
    Q_OBJECT

private slots:
    void aTypeThatTheWindowDoesNotKnowGetsAForm()
    {
        const TaskType type{.field = "post_task",
                            .capabilities = TaskType::CanBeStep,
                            .settings = {{"subject", "Subject"},
                                         {"body", "Body", TaskSetting::LongText},
                                         {"to", "To", TaskSetting::TextList},
                                         {"path", "Enclosure", TaskSetting::File},
                                         {"from", "From", TaskSetting::Warehouse},
                                         {.field = "mode",
                                          .label = "Mode",
                                          .kind = TaskSetting::Choice,
                                          .choices = {{"air", "By air"}}},
                                         {"urgent", "Urgent", TaskSetting::Flag}}};
        Sandbox box;
        box.save(box.loopJob("FROM VALUES ('Köln'), ('Lübeck') AS t(town)", "SELECT :town"));
        Driver ui(box);
        ui.find<GridView>("Lookup result");
        JobDocument &document = ui.project().documents().job("job");
        document.editTask("body", {}, [&type](Task &task) { task.type = &type; });
        JobInsight &insight = ui.find<DesignPage>().insight();
        insight.chooseRow(2);
        Form *form = makeTypeForm(
            {ui.project(), document, insight, ui.canvas().editor(), ui.window().commands()}, type);
        const auto load = [&] { form->showFor(ui.job().task("body")); };
        connect(&document, &Document::changed, form, load);
        auto *dialog = new Dialog(&ui.window(), "Post");
        dialog->addWidget(form);
        load();
        dialog->open();
        const auto setting = [&ui](const QString &field) {
            return textsIn(ui.job().task("body")->setting(field));
        };

        ui.fill("Subject", "For {{tow\n");
        ui.type("\tDear {{tow\n,\nhello\ta@example.com\n\nb@example.com\t");
        QCOMPARE(setting("subject"), QStringList{"For {{input.town}}"});
        QCOMPARE(setting("body"), QStringList{"Dear {{input.town}},\nhello"});
        QCOMPARE(setting("to"), QStringList({"a@example.com", "b@example.com"}));
        ui.waitForText("Row 2: For Lübeck");
        ui.waitForText("Row 2: Dear Lübeck");

        ui.click("Choose a file");
        ui.pickFile(box.folder() + "/queries/body.sql");
        QCOMPARE(setting("path"), QStringList{"queries/body.sql"});
        ui.choose("From", "local");
        ui.choose("Mode", "By air");
        ui.click("Urgent");
        QCOMPARE(setting("from") + setting("mode"), QStringList({"local", "air"}));
        QVERIFY(ui.job().task("body")->setting("urgent") == Value::boolean(true));
        QCOMPARE(document.undoStack().count(), 8);

        document.undoStack().setIndex(2);
        QCOMPARE(ui.find<TextBox>("Body").toPlainText(), "");
        delete dialog;
    }
};

ROWCALL_SUITE(SettingsFormTest)

} // namespace rowcall::test

#include "settings_form_test.moc"
