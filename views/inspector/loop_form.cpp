#include "views/inspector/loop_form.h"

#include "model/data/size_limits.h"
#include "model/job/graph.h"
#include "model/job/loop_inputs.h"
#include "model/table/clipboard.h"
#include "views/grid/cell_delegate.h"
#include "views/inspector/reference_completer.h"
#include "views/support/dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace rowcall {
namespace {

constexpr auto typedList = "list";
constexpr auto otherReference = "reference";

} // namespace

LoopForm::LoopForm(const InspectorContext &context)
    : Form(context)
    , m_source(makeChoiceField([this](const QString &choice) {
        m_taskWithReferenceField = choice == otherReference ? task().key : QString();
        if (choice != otherReference && !(choice == typedList && m_literalGrid->isVisible()))
            setInputs(choice == typedList ? "[]" : choice);
        load();
    }))
    , m_reference(makeTextField([this](const QString &text) { setInputs(text); }))
    , m_literals(new LiteralInputsModel)
    , m_literalGrid(buildLiteralGrid())
    , m_concurrency(makeNumberField(1, limits::concurrency, {},
                                    [this](int number) {
                                        editTask(tr("Change concurrency"),
                                                 [number](Task &task) { task.loop.concurrency = number; });
                                    }))
    , m_stopAfter(makeNumberField(0, int(limits::iterations), tr("Never"),
                                  [this](int number) {
                                      editTask(tr("Change when to stop"), [number](Task &task) {
                                          task.loop.stopAfterFailures = number;
                                      });
                                  }))
    , m_oneByOne(makeSwitch(tr("Run iterations one by one, never in batches"),
                            [this](bool isOn) {
                                editTask(tr("Change batching"),
                                         [isOn](Task &task) { task.loop.oneByOne = isOn; });
                            }))
    , m_addNested(makeButton(tr("Add a task to loop over"), "plus"))
{
    m_source->setPlaceholderText(tr("Choose the rows to go through"));
    m_reference->setAccessibleName(tr("Reference to the inputs"));
    m_reference->setPlaceholderText("{{…}}");
    m_reference->setFont(theme::codeFont());
    completeReferences(m_reference, [this] { return referencesFor(this->context(), task().key); });
    addField(holding(column({labelled(tr("Inputs"), m_source), m_reference, m_literalGrid}, 0, theme::small)),
             Problem::Field::Inputs, m_source);
    addField(holding(row({labelled(tr("Concurrency"), m_concurrency),
                          labelled(tr("Stop after failures"), m_stopAfter)})),
             Problem::Field::Concurrency, m_concurrency);
    addWidget(m_oneByOne);
    addWidget(m_addNested);

    m_addNested->setMenu(context.commands.action(Cmd::AddStep)->menu());
}

QWidget *LoopForm::buildLiteralGrid()
{
    Commands &commands = context().commands;
    auto *grid = new GridView(tr("Listed inputs"), m_literals, commands);
    grid->setItemDelegate(new CellDelegate(grid));
    grid->fitHeightToRows(10);
    const auto corner = [this, grid] {
        return grid->currentIndex().isValid() ? grid->currentIndex()
                                              : m_literals->index(m_literals->rowCount() - 1, 0);
    };
    QAction *addColumn = commands.offer(Cmd::AddColumn, grid, [this] {
        const bool isPlainList = m_literals->inputs().columns.first().isEmpty();
        askForName(this, isPlainList ? tr("Name the first column") : tr("Add column"), tr("Add"), {},
                   [this](const QString &name) { m_literals->addColumn(name); });
    });
    grid->addContextActions({
        commands.offer(Cmd::Paste, grid,
                       [=, this] {
                           if (const QMimeData *data = QApplication::clipboard()->mimeData())
                               m_literals->write(corner(), fromMimeData(*data).rows);
                       }),
        addColumn,
        commands.offer(
            Cmd::EditColumn, grid,
            [=, this] {
                const int column = corner().column();
                askForName(this, tr("Rename column"), tr("Rename"), m_literals->inputs().columns[column],
                           [this, column](const QString &name) { m_literals->renameColumn(column, name); });
            }),
        commands.offer(Cmd::DropColumn, grid, [=, this] { m_literals->dropColumn(corner().column()); }),
    });
    grid->offerRowDeletion(commands, [this](const QList<int> &rows) { m_literals->removeInputs(rows); });
    connect(m_literals, &LiteralInputsModel::edited, this, &LoopForm::setInputs);
    connect(m_literals, &GridModel::failed, this,
            [this](const QString &message) { showRefusal(Problem::Field::Inputs, message); });
    return holding(column({grid, makeButton(addColumn, ButtonLook::Link)}));
}

void LoopForm::setInputs(const QString &inputs)
{
    editTask(tr("Change inputs"), [&inputs](Task &task) { task.loop.inputs = inputs; });
}

void LoopForm::load()
{
    const LoopSettings &loop = task().loop;
    const QSet<QString> upstream = Graph(job()).upstreamOf(task().key);
    Choices choices;
    for (const Task &other : job().tasks) {
        if (upstream.contains(other.key) && other.type->has(TaskType::GivesRows))
            choices.append({tr("Rows of %1").arg(other.key), rowsReferenceTo(other.key)});
    }
    const std::optional<LiteralInputs> literals = LiteralInputs::fromJson(loop.inputs);
    const QString lookup = lookupOf(task());
    const QString current = m_taskWithReferenceField == task().key ? otherReference
                            : literals                             ? typedList
                            : upstream.contains(lookup)            ? rowsReferenceTo(lookup)
                            : loop.inputs.isEmpty()                ? QString()
                                                                   : otherReference;
    setChoices(
        m_source,
        choices + Choices{{tr("A list that I type"), typedList}, {tr("Another reference"), otherReference}},
        current);
    setText(m_reference, loop.inputs);
    m_reference->setVisible(current == otherReference);
    m_literals->setInputs(literals.value_or(LiteralInputs()));
    m_literalGrid->setVisible(current == typedList);
    setNumber(m_concurrency, loop.concurrency);
    setNumber(m_stopAfter, loop.stopAfterFailures);
    m_oneByOne->setChecked(loop.oneByOne);
    m_addNested->setVisible(job().stepsOf(task().key).isEmpty());
}

} // namespace rowcall
