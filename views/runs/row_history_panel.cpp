#include "views/runs/row_history_panel.h"

#include "model/data/row_key.h"
#include "views/runs/run_wording.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace rowcall {

namespace {

constexpr int rereadMilliseconds = 300;
constexpr int historyLineHeight = 19;

enum RowRunRole { TimesRole = Qt::UserRole, OutputRole, ChangesRole };

/// A heading with the times at its right, and below it the output and what had changed.
class RowRunDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        return {0, int(1 + detailsOf(index).size()) * historyLineHeight + theme::medium};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme::color(Tone::Selection));
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0),
                          theme::color(Tone::Border));
        QRect line = option.rect.adjusted(theme::large, theme::medium / 2, -theme::large, 0);
        line.setHeight(historyLineHeight);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, {line.left(), line.top() + 2, theme::iconSize - 1, theme::iconSize - 1});
        line.setLeft(line.left() + theme::iconSize + theme::small);

        const auto draw = [&](const QRect &rect, const QString &text, Tone tone,
                              Qt::Alignment side = Qt::AlignLeft) {
            painter->setPen(theme::color(tone));
            painter->drawText(rect, int(side | Qt::AlignVCenter),
                              option.fontMetrics.elidedText(text, Qt::ElideRight, rect.width()));
        };
        const QString heading = index.data().toString();
        draw(line, heading, Tone::Text);
        draw(line.adjusted(option.fontMetrics.horizontalAdvance(heading) + theme::small, 0, 0, 0),
             index.data(TimesRole).toString(), Tone::Muted, Qt::AlignRight);
        for (const auto &[text, tone] : detailsOf(index)) {
            line.translate(0, historyLineHeight);
            draw(line, text, tone);
        }
    }

private:
    static QList<std::pair<QString, Tone>> detailsOf(const QModelIndex &index)
    {
        QList<std::pair<QString, Tone>> details;
        if (const QString output = index.data(OutputRole).toString(); !output.isEmpty())
            details.append({output, Tone::Muted});
        for (const QString &change : index.data(ChangesRole).toStringList())
            details.append({change, Tone::Warning});
        return details;
    }
};

QListWidgetItem *itemFor(const RowRun &run, const QStringList &changes)
{
    const Status &status = run.status;
    const QString heading = Tr::tr("Run %1").arg(run.run.id) + " · " + stateLabel(status.state);
    QStringList times{startText(run.run.status)};
    if (status.duration >= 0)
        times.prepend(durationText(status, status.duration));
    const QString output = status.state == State::Unchanged ? doneInRunText(status)
                           : run.failedStep.isEmpty()
                               ? run.output
                               : Tr::tr("%1: %2", "a step and its error").arg(run.failedStep, run.output);
    QStringList lines = QStringList{heading, output} + changes;
    lines.removeAll(QString());

    auto *item = new QListWidgetItem(theme::iconOf(status.state), heading);
    item->setData(TimesRole, times.join(" · "));
    item->setData(OutputRole, output);
    item->setData(ChangesRole, changes);
    item->setData(Qt::AccessibleTextRole, lines.join('\n'));
    item->setToolTip(plainToolTip(lines.join('\n')));
    return item;
}

/// The values of the key, or else the first.
QString rowNameOf(const LoopRow &row)
{
    const QList<qsizetype> key = SharedColumns(row.loop.loop.key, row.columns).right;
    QStringList values;
    for (const qsizetype column : key.isEmpty() ? QList<qsizetype>{0} : key)
        values << row.values.value(column).value_or("NULL");
    return values.join(", ").simplified();
}

} // namespace

RowHistoryPanel::RowHistoryPanel(Project &project, QString jobKey)
    : m_project(project)
    , m_jobKey(std::move(jobKey))
    , m_title(new Label({}, Tone::Text, QFont::DemiBold))
    , m_hint((new Label({}, Tone::Muted))->wrapped())
    , m_list(new QListWidget)
    , m_older(makeButton(tr("Older runs"), {}, ButtonLook::Link))
{
    m_list->setAccessibleName(tr("History of the row"));
    m_list->setItemDelegate(new RowRunDelegate(m_list));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_hint->setContentsMargins(theme::large, theme::medium, theme::large, theme::medium);
    auto *bar = new Bar;
    bar->add({new IconLabel(theme::icon("history")), m_title, nullptr, m_older});
    setLayout(column({bar, m_hint, m_list}));

    connect(m_older, &QPushButton::clicked, this, [this] { read(m_history.olderThanId); });
    connect(m_list, &QListWidget::activated, this, [this](const QModelIndex &index) {
        const RowRun run = m_history.runs.at(index.row());
        m_project.navigator().showIteration(m_jobKey, run.run.id, run.loopKey, run.iteration);
    });
    m_delay.setSingleShot(true);
    m_delay.setInterval(rereadMilliseconds);
    connect(&m_delay, &QTimer::timeout, this, &RowHistoryPanel::readAgain);
    const History &history = project.workspace().history();
    connect(&history, &History::runsDeleted, this, &RowHistoryPanel::readAgain);
    connect(&history, &History::runChanged, this, [this](const RunRecord &run) {
        if (run.summary.job == m_jobKey && !isActive(run.summary.status.state))
            m_delay.start();
    });
    clearRow();
}

void RowHistoryPanel::showRow(const QString &loopKey, const QStringList &columns, const TextRow &values)
{
    const Task *loop = m_project.documents().job(m_jobKey).job().task(loopKey);
    clearRow();
    if (!loop)
        return;
    m_row = {m_jobKey, *loop, columns, values};
    m_title->setText(tr("History of %1").arg(rowNameOf(*m_row)));
    m_hint->showText(tr("Reading…"));
    readAgain();
}

void RowHistoryPanel::clearRow()
{
    m_request.drop();
    m_row.reset();
    m_history = {};
    m_title->setText(tr("History"));
    present();
}

void RowHistoryPanel::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    if (m_isStale)
        readAgain();
}

void RowHistoryPanel::readAgain()
{
    m_isStale = !isVisible();
    if (m_row && !m_isStale)
        read(0);
}

void RowHistoryPanel::read(qint64 beforeId)
{
    m_request.start(
        [history = m_project.sharedHistory(), row = *m_row, beforeId](const std::stop_token &stop) {
            return readRowHistory(*history, row, beforeId, stop);
        },
        [this, beforeId](const RowHistory &read) {
            const qsizetype known = beforeId == 0 ? 0 : m_history.runs.size();
            m_history = {m_history.runs.first(known) + read.runs, read.olderThanId};
            present();
            m_list->scrollToItem(m_list->item(int(known)), QAbstractItemView::PositionAtTop);
        },
        [this](const Error &error) { m_hint->showText(error.message()); });
}

void RowHistoryPanel::present()
{
    m_list->clear();
    for (qsizetype index = 0; index < m_history.runs.size(); ++index)
        m_list->addItem(itemFor(m_history.runs.at(index), describeRowChanges(m_history.runs, index)));
    m_older->setVisible(m_history.olderThanId != 0);
    if (!m_row)
        m_hint->showText(tr("Select a row to see what each run did with it."));
    else if (!m_history.runs.isEmpty())
        m_hint->showText({});
    else if (m_history.olderThanId != 0)
        m_hint->showText(tr("None of the latest runs had this row."));
    else if (m_row->loop.loop.key.isEmpty())
        m_hint->showText(
            tr("No run had a row with these values. Give the loop a key to follow a row as it changes."));
    else
        m_hint->showText(tr("No run had this row yet."));
}

} // namespace rowcall
