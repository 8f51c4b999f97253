#include "views/runs/failures_panel.h"

#include "model/data/error_details.h"
#include "model/data/wording.h"
#include "views/runs/output_view.h"
#include "views/support/notices.h"

#include <QHeaderView>

namespace rowcall {
namespace {

constexpr qsizetype maxListedGroups = 10'000;

} // namespace

FailuresPanel::FailuresPanel(Project &project, Commands &commands)
    : LoopView(project)
    , m_model(new RowsModel(this))
    , m_grid(new GridView(tr("Failures"), m_model, commands))
    , m_stack(new QStackedWidget)
    , m_summary(new Label({}, Tone::Muted))
{
    m_grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_grid->horizontalHeader()->setStretchLastSection(true);
    m_grid->setTextElideMode(Qt::ElideRight);
    QPushButton *list = makeButton(tr("Show iterations"));
    QPushButton *repairGroup = makeButton(tr("Repair group"), "wrench");
    QPushButton *repairAll = makeButton(tr("Repair all"), "wrench");
    auto *bar = new Bar;
    bar->add({m_summary, nullptr, list, repairGroup, repairAll});
    m_stack->addWidget(holding(column({bar, m_grid})));
    m_stack->addWidget(
        new EmptyState("circle-check", tr("No failures"),
                       tr("Iterations that fail or time out are grouped here by their cause.")));
    setLayout(column({m_stack}));

    const auto showList = [this] { emit listRequested(selectedNumbers()); };
    connect(list, &QPushButton::clicked, this, showList);
    connect(m_grid, &QAbstractItemView::doubleClicked, this, showList);
    connect(repairGroup, &QPushButton::clicked, this, [this] {
        if (const QList<int> numbers = selectedNumbers(); !numbers.isEmpty())
            emit repairRequested(numbers);
    });
    connect(repairAll, &QPushButton::clicked, this, [this] { emit repairRequested({}); });
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) {
                if (current.isValid())
                    emit iterationChosen(m_groups.at(current.row()).iterations.first());
            });
}

void FailuresPanel::clear()
{
    m_model->setRows({});
    m_groups.clear();
    m_summary->clear();
}

void FailuresPanel::read()
{
    request().start([history = project().sharedHistory(),
                     loop = loop()](const std::stop_token &) { return failureGroups(*history, loop); },
                    [this](const QList<FailureGroup> &groups) { present(groups); }, project().reporter());
}

void FailuresPanel::present(const QList<FailureGroup> &groups)
{
    const QString currentCause = m_groups.value(m_grid->currentIndex().row()).cause;
    m_groups = groups.mid(0, maxListedGroups);
    RowSet rows({{tr("Count"), Type(Kind::Integer, 32)}, {tr("Cause"), Type(Kind::Text)}});
    int current = 0;
    for (const auto &[cause, iterations, step, details] : std::as_const(m_groups)) {
        current = cause == currentCause ? int(rows.rowCount()) : current;
        // The cause comes before the place, which matters less where room is short.
        const ErrorPlace place = placeInFormat1Error(cause);
        rows.append(Values{
            Value::integer(iterations.size()),
            Value::text(place.line == 0 ? cause : withoutPlace(cause, place) + " (" + place.text() + ')')});
    }
    if (rows != m_model->rows()) {
        m_model->setRows(rows);
        m_grid->resizeColumnToContents(0);
        m_grid->setCurrentIndex(m_model->index(current, 0));
    }
    m_summary->setText(counted(groups.size(), tr("%1 cause"), tr("%1 causes")));
    m_stack->setCurrentIndex(groups.isEmpty() ? 1 : 0);
}

QList<int> FailuresPanel::selectedNumbers() const
{
    QList<int> numbers;
    for (const int row : m_grid->selectedRowNumbers())
        numbers += m_groups.at(row).iterations;
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace rowcall
