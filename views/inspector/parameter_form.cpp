#include "views/inspector/parameter_form.h"

#include "model/data/row_key.h"
#include "model/job/job_edits.h"
#include "model/run/rehearsal.h"
#include "views/grid/cell_delegate.h"
#include "views/inspector/reference_completer.h"
#include "views/inspector/try_dialog.h"

#include <QHeaderView>

namespace rowcall {

ParameterForm::ParameterForm(const InspectorContext &context, bool isForJob)
    : Form(context)
    , m_isForJob(isForJob)
    , m_model(new ParameterModel(isForJob))
    , m_grid(new GridView(isForJob ? tr("Job parameters") : tr("Parameters"), m_model, context.commands))
    , m_map(makeButton(tr("Map columns by name"), {}, ButtonLook::Link))
{
    auto *delegate = new CellDelegate(m_grid);
    connect(delegate, &CellDelegate::editorCreated, this, [this](QLineEdit *field, const QModelIndex &index) {
        if (index.column() == ParameterModel::ValueColumn)
            completeReferences(field, [this] { return referencesFor(this->context(), task().key); });
    });
    m_grid->setItemDelegate(delegate);
    m_grid->setFont(theme::font(QFont::Normal, -1));
    m_grid->setEditTriggers(m_grid->editTriggers() | QAbstractItemView::SelectedClicked);
    m_grid->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_grid->horizontalHeader()->setDefaultSectionSize(m_grid->horizontalHeader()->minimumSectionSize());
    m_grid->horizontalHeader()->setStretchLastSection(true);
    m_grid->fitHeightToRows(14);
    m_grid->offerRowDeletion(context.commands,
                             [this](const QList<int> &rows) { m_model->removeParameters(rows); });

    QHBoxLayout *title =
        row({new Label(m_grid->accessibleName(), Tone::Text, QFont::DemiBold), nullptr, m_map});
    title->addStrut(theme::controlHeight);
    addField(holding(column({holding(title), m_grid})), Problem::Field::Parameters, m_grid);
    if (!isForJob)
        buildTryRow();

    connect(m_map, &QPushButton::clicked, this, &ParameterForm::mapColumns);
    connect(m_model, &GridModel::failed, this,
            [this](const QString &message) { showRefusal(Problem::Field::Parameters, message); });
    connect(m_model, &ParameterModel::edited, this, [this](const Parameters &parameters) {
        if (m_isForJob)
            this->context().document.edit(tr("Edit parameters"),
                                          [&](Job &job) { job.parameters = parameters; });
        else
            editTask(tr("Edit parameters"), [&](Task &task) { task.parameters = parameters; });
    });
}

void ParameterForm::buildTryRow()
{
    m_row = makeNumberField(1, 1, {}, [this](int) { load(); });
    m_row->setAccessibleName(tr("Row to preview"));
    m_row->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_row->setFixedWidth(76);
    m_rowChooser = holding(row({new Label(tr("Preview row"), Tone::Muted), m_row}));
    m_try = makeButton(context().commands.offer(Cmd::TryTask, this, [this] {
        tryTask(this, context(), task().key, task().isNested() ? m_row->value() : 0);
    }));
    addWidget(holding(row({m_try, nullptr, m_rowChooser})));
}

QStringList ParameterForm::missingParameters() const
{
    QStringList missing = context().insight.wantedParameters(task());
    missing.removeIf([given = keysOf(task().parameters) + keysOf(job().parameters)](const QString &name) {
        return given.contains(name);
    });
    return missing;
}

void ParameterForm::load()
{
    const Problems problems = context().insight.problemsOf(task().key);
    m_model->setParameters(m_isForJob ? job().parameters : task().parameters,
                           m_isForJob ? QStringList() : missingParameters(), problems);
    m_map->setVisible(task().isNested());
    m_map->setEnabled(!context().insight.inputColumns(task().parent).isEmpty());
    if (!m_isForJob) {
        const QSignalBlocker quiet(m_row);
        m_row->setMaximum(
            std::max(1, int(context().insight.previews().loops.value(task().parent).inputs.rows.rowCount())));
        m_rowChooser->setVisible(task().isNested());
        m_try->setVisible(task().type->has(TaskType::CanBeTried));
        m_try->setText(task().isNested() ? tr("Try with row %1").arg(m_row->value()) : tr("Try this task"));
        refreshPreview();
    }
    fitColumns();
}

void ParameterForm::fitColumns()
{
    constexpr int maxKeyWidth = 124;
    constexpr int maxValueWidth = 184;
    m_grid->resizeColumnToContents(ParameterModel::KeyColumn);
    m_grid->resizeColumnToContents(ParameterModel::ValueColumn);
    m_grid->setColumnWidth(ParameterModel::KeyColumn,
                           std::min(m_grid->columnWidth(ParameterModel::KeyColumn), maxKeyWidth));
    m_grid->setColumnWidth(ParameterModel::ValueColumn,
                           std::clamp(m_grid->columnWidth(ParameterModel::ValueColumn), 150, maxValueWidth));
}

void ParameterForm::mapColumns()
{
    const QStringList columns = context().insight.inputColumns(task().parent);
    QStringList wanted = context().insight.wantedParameters(task());
    // With no code to go by yet, every column is wanted.
    if (wanted.isEmpty())
        wanted = columns;
    wanted.removeIf([this](const QString &name) { return keysOf(job().parameters).contains(name); });
    editTask(tr("Map columns by name"), [&](Task &task) { edits::mapColumnsByName(task, wanted, columns); });
}

void ParameterForm::chooseRow(const QStringList &columns, const TextRow &values)
{
    const RowSet rows = context().insight.previews().loops.value(task().parent).inputs.rows;
    const SharedColumns shared(columns, namesOf(rows.columns()));
    for (qsizetype row = 0; row < rows.rowCount() && !shared.left.isEmpty(); ++row) {
        if (rowKey(toTextRow(rows.row(row)), shared.right) == rowKey(values, shared.left)) {
            m_row->setValue(int(row) + 1);
            return;
        }
    }
}

void ParameterForm::refreshPreview()
{
    const RowSet rows = context().insight.previews().loops.value(task().parent).inputs.rows;
    const qsizetype row = m_row->value() - 1;
    const QString title = task().isNested() ? tr("Row %1").arg(row + 1) : tr("Now");
    Project &project = context().project;
    m_previewRequest.start(
        [workspace = project.sharedWorkspace(),
         snapshot = project.documents().snapshotter(context().document.key()), task = task(), rows,
         row](const std::stop_token &stop) {
            Rehearsal rehearsal(*workspace, snapshot(), stop);
            QHash<QString, ParameterModel::Resolved> values;
            for (const Parameter &parameter : task.parameters) {
                try {
                    if (row >= rows.rowCount()
                        && std::ranges::any_of(Template(parameter.value).references(), &Reference::isInput))
                        throw Error(tr("The For each has no row to show."));
                    const Value input = row < rows.rowCount() ? LoopInputs(rows).item(row) : Value();
                    values.insert(parameter.value, {rehearsal.valueOf(task.key, parameter.value, input)});
                } catch (const Error &error) {
                    values.insert(parameter.value, {.error = error.message()});
                }
            }
            return values;
        },
        [this, title](const QHash<QString, ParameterModel::Resolved> &values) {
            m_model->setPreview(title, values);
        },
        project.reporter());
}

} // namespace rowcall
