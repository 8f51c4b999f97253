#include "views/inspector/parameter_form.h"

#include "model/job/job_edits.h"
#include "views/grid/cell_delegate.h"
#include "views/inspector/reference_completer.h"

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
    if (!m_isForJob)
        refreshPreview();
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

void ParameterForm::refreshPreview()
{
    QStringList texts;
    for (const Parameter &parameter : task().parameters)
        texts << parameter.value;
    previewTexts(m_previewRequest, context(), task(), texts, [this](int row, const ResolvedTexts &values) {
        m_model->setPreview(row > 0 ? tr("Row %1").arg(row) : tr("Now"), values);
    });
}

} // namespace rowcall
