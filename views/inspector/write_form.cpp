#include "views/inspector/write_form.h"

#include "model/data/wording.h"
#include "model/job/path_template.h"
#include "model/job/reference_rules.h"
#include "model/run/job_preview.h"
#include "views/inspector/reference_completer.h"
#include "views/inspector/sheet_look_dialog.h"
#include "views/support/dialog.h"
#include "views/theme/style.h"

namespace rowcall {

WriteForm::WriteForm(const InspectorContext &context)
    : Form(context)
    , m_path(makeTextField([this](const QString &text) {
        editTask(Tr::tr("Change the file"),
                 [&text](Task &task) { task.settings.setText("path", text.trimmed()); });
    }))
    , m_pathPreview((new Label({}, Tone::Muted))->wrapped())
    , m_sheetList(column({}, 0, theme::medium))
    , m_addSheet(makeButton(Tr::tr("Add a sheet"), "plus", ButtonLook::Link))
{
    m_path->setToolTip(Tr::tr("From the workspace's folder. It ends in .xlsx, .csv, .parquet or .json."));
    m_pathPreview->hide();
    completeReferences(m_path, [this] { return referencesFor(this->context(), task().key); });
    addField(holding(column({labelled(Tr::tr("File"), m_path), m_pathPreview}, 0, theme::tiny)),
             Problem::Field::Setting, m_path, "path");
    addSheetFields();
    addField(holding(m_sheetList), Problem::Field::Setting, m_fields.first().source, "sheets");
    addWidget(holding(row({m_addSheet, nullptr})));
    connect(m_addSheet, &QPushButton::clicked, this, &WriteForm::addSheet);
}

void WriteForm::load()
{
    m_path->setPlaceholderText(task().isNested() ? "reports/{{input.name}}.xlsx" : "reports/result.xlsx");
    setText(m_path, task().text("path"));
    const QString suffix = QFileInfo(task().text("path")).suffix().toLower();
    const bool mayBeWorkbook = suffix != "csv" && suffix != "json" && suffix != "parquet";
    const QList<SheetSettings> shown = sheets();
    const Choices choices = sources();
    while (m_fields.size() < shown.size())
        addSheetFields();
    for (qsizetype index = 0; index < m_fields.size(); ++index) {
        const SheetFields &fields = m_fields[index];
        const SheetSettings sheet = shown.value(index);
        fields.whole->setVisible(index < shown.size());
        fields.remove->setVisible(shown.size() > 1);
        fields.workbookOnly->setVisible(mayBeWorkbook);
        fields.source->setPlaceholderText(!choices.isEmpty() ? Tr::tr("Choose a task")
                                                             : Tr::tr("Put a query before this task"));
        setChoices(fields.source, choices, sheet.source);
        fields.name->setPlaceholderText(sheet.source);
        setText(fields.name, sheet.name);
        setText(fields.title, sheet.title);
        fields.look->setEnabled(!sheet.source.isEmpty());
        QStringList columns = sheet.formats.keys() + sheet.totals;
        columns.removeDuplicates();
        fields.look->setText(
            columns.isEmpty()
                ? Tr::tr("Formats and totals…")
                : plainMenuText(Tr::tr("Formats and totals: %1").arg(abridged(columns.join(", "), 24))));
    }
    m_addSheet->parentWidget()->setVisible(mayBeWorkbook && !shown.last().source.isEmpty());
    previewReferences(m_pathRequest, context(), task(), std::bind_front(&WriteForm::showPath, this));
}

QList<SheetSettings> WriteForm::sheets() const
{
    try {
        const QList<SheetSettings> stored = sheetsOf(task());
        return stored.isEmpty() ? QList{SheetSettings()} : stored;
    } catch (const Error &) {
        // The problem under the field says what is wrong with them.
        return {SheetSettings()};
    }
}

Choices WriteForm::sources() const
{
    const Graph graph(job());
    Choices earlierSteps;
    Choices others;
    for (const Reference &offer : ReferenceRules(job(), graph, job().task(task().key)).offers()) {
        const Task *source = offer.path.last() == "rows" ? job().task(offer.task()) : nullptr;
        if (!source || !source->type->has(TaskType::GivesRows))
            continue;
        if (task().isNested() && source->parent == task().parent)
            earlierSteps.append({source->key, source->key});
        else if (source->isLoop() || source->isNested())
            others.append({Tr::tr("%1 (all rows of the loop)").arg(source->key), source->key});
        else
            others.append({source->key, source->key});
    }
    return earlierSteps + others;
}

void WriteForm::editSheets(const std::function<void(QList<SheetSettings> &)> &change)
{
    QList<SheetSettings> changed = sheets();
    change(changed);
    editTask(Tr::tr("Change the sheets"), [&changed](Task &task) { setSheets(task, changed); });
}

void WriteForm::addSheet()
{
    editSheets([choices = sources()](QList<SheetSettings> &list) {
        const auto unused = std::ranges::find_if(choices, [&list](const Choice &choice) {
            return std::ranges::find(list, choice.value, &SheetSettings::source) == list.end();
        });
        list.append({.source = unused == choices.end() ? list.last().source : unused->value});
    });
}

void WriteForm::addSheetFields()
{
    const qsizetype index = m_fields.size();
    const auto setter = [this, index](QString SheetSettings::*member) {
        return [this, index, member](const QString &text) {
            editSheets([&](QList<SheetSettings> &list) {
                if (index < list.size())
                    list[index].*member = text;
            });
        };
    };
    SheetFields fields{.source = makeChoiceField(setter(&SheetSettings::source)),
                       .remove =
                           makeButton(Tr::tr("Remove sheet %1").arg(index + 1), "trash-2", ButtonLook::Icon),
                       .name = makeTextField(setter(&SheetSettings::name)),
                       .title = makeTextField(setter(&SheetSettings::title)),
                       .look = makeButton(QString(), {}, ButtonLook::Link)};
    QHBoxLayout *top =
        row({labelled(index == 0 ? Tr::tr("Rows from") : Tr::tr("Sheet %1: rows from").arg(index + 1),
                      fields.source)},
            0, theme::tiny);
    top->addWidget(fields.remove, 0, Qt::AlignBottom);
    QHBoxLayout *texts = row({});
    texts->addWidget(labelled(Tr::tr("Sheet name"), fields.name), 2);
    texts->addWidget(labelled(Tr::tr("Title"), fields.title), 3);
    fields.workbookOnly = holding(column({holding(texts), fields.look}, 0, theme::tiny));
    fields.whole = holding(column({holding(top), fields.workbookOnly}, 0, theme::small));

    fields.name->setAccessibleName(Tr::tr("Name of sheet %1").arg(index + 1));
    fields.title->setAccessibleName(Tr::tr("Title of sheet %1").arg(index + 1));
    fields.look->setAccessibleName(Tr::tr("Formats and totals of sheet %1").arg(index + 1));
    fields.title->setPlaceholderText(Tr::tr("None"));
    fields.look->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    fields.look->setProperty(Style::startsAtLeft, true);
    for (QLineEdit *field : {fields.name, fields.title})
        completeReferences(field, [this] { return referencesFor(context(), task().key); });
    connect(fields.remove, &QPushButton::clicked, this,
            [this, index] { editSheets([index](QList<SheetSettings> &list) { list.removeAt(index); }); });
    connect(fields.look, &QPushButton::clicked, this, [this, index] { askForLook(index); });

    m_sheetList->addWidget(fields.whole);
    if (index > 0) {
        // Fields that are made late would otherwise come last in the window's tab order.
        QWidget *before = m_fields.last().look;
        for (QWidget *next : std::initializer_list<QWidget *>{fields.source, fields.remove, fields.name,
                                                              fields.title, fields.look})
            setTabOrder(std::exchange(before, next), next);
    }
    m_fields << fields;
}

void WriteForm::askForLook(qsizetype index)
{
    const SheetSettings sheet = sheets().value(index);
    const auto ask = [this, index, sheet, key = task().key](const Fields &columns) {
        if (task().key != key)
            return;
        askForSheetLook(this, sheet, columns, [this, index](const SheetSettings &changed) {
            editSheets([&](QList<SheetSettings> &list) {
                if (index < list.size())
                    list[index] = changed;
            });
        });
    };
    Project &project = context().project;
    m_columnsRequest.start(
        [workspace = project.sharedWorkspace(),
         snapshot = project.documents().snapshotter(context().document.key()),
         source = sheet.source](const std::stop_token &stop) {
            return JobPreview(*workspace, snapshot(), stop).columnsOf(source);
        },
        ask, [ask](const Error &) { ask({}); });
}

void WriteForm::showPath(int row, const ResolvedTexts &resolved)
{
    const Template path = Template::lenient(task().text("path"));
    try {
        const QString file = evaluatePath(path, std::bind_front(previewedValue, resolved));
        m_pathPreview->showText(path.references().isEmpty() ? QString()
                                : row > 0                   ? Tr::tr("Row %1: %2").arg(grouped(row), file)
                                                            : Tr::tr("Now: %1").arg(file));
    } catch (const Error &error) {
        m_pathPreview->showText(error.message());
    }
}

} // namespace rowcall
