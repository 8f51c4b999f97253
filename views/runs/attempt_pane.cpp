#include "views/runs/attempt_pane.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"

namespace rowcall {
namespace {

constexpr qsizetype firstRows = 1000;
constexpr qsizetype maxReadDisplays = 50;

/// How the input of one attempt differs from what the lookup gave; nothing if it does not.
QString describeFix(History &history, const StoredRows &inputs, int iteration, int attempt)
{
    StoredRows fixedRow;
    for (const InputFix &fix : history.fixes(inputs.id)) {
        if (fix.iteration == iteration && fix.firstAttempt <= attempt)
            fixedRow = fix.row;
    }
    if (fixedRow.id == 0)
        return {};
    const RowSet original = history.results().read(inputs, iteration - 1, 1);
    const RowSet fixed = history.results().read(fixedRow, 0, 1);
    QStringList changes;
    for (qsizetype column = 0; column < original.columns().size(); ++column) {
        const Value was = original.cell(0, column);
        const Value is = fixed.cell(0, column);
        if (was != is)
            changes << (original.columns().at(column).name + ' ' + abridged(toText(was), 40) + " → "
                        + abridged(toText(is), 40))
                           .trimmed();
    }
    return changes.isEmpty() ? QString() : Tr::tr("Input fixed: %1").arg(changes.join(", "));
}

} // namespace

struct AttemptPane::Loaded
{
    QList<Status> attempts;
    Status status;
    AttemptView view;
    RunSummary child;
    QString fix;
};

AttemptPane::AttemptPane(Project &project, Commands &commands, QAction *rerun, QAction *fixInput,
                         QAction *markWritten)
    : m_project(project)
    , m_title(new Label({}, Tone::Text, QFont::DemiBold, 1))
    , m_hint((new Label({}, Tone::Muted))->wrapped())
    , m_noOutput((new Label({}, Tone::Muted))->wrapped())
    , m_attempts(new QComboBox)
    , m_rerun(makeButton(rerun))
    , m_childRun(makeButton(tr("Open the child run"), "workflow"))
    , m_output(new OutputView(project, commands))
{
    m_attempts->setAccessibleName(tr("Attempt"));
    m_attempts->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QHBoxLayout *buttons =
        row({m_rerun, makeButtonWhileEnabled(fixInput), makeButtonWhileEnabled(markWritten), nullptr});
    m_output->setActions(holding(column({holding(buttons), m_childRun}, 0, theme::small)));
    QHBoxLayout *heading = row({m_title, nullptr, m_attempts});
    heading->addStrut(theme::controlHeight);
    QVBoxLayout *content =
        column({holding(heading), m_hint, m_output, m_noOutput, nullptr}, theme::large, theme::small);
    content->setContentsMargins(theme::large, theme::small - 1, theme::large, theme::large);
    setLayout(column({scrolling(holding(content))}));
    setMinimumWidth(390);

    connect(rerun, &QAction::changed, m_rerun, [this, rerun] { m_rerun->setText(rerun->text()); });
    connect(m_attempts, &QComboBox::activated, this, [this] { load(m_attempts->currentData().toInt()); });
    connect(m_childRun, &QPushButton::clicked, this,
            [this] { m_project.navigator().showRun(m_child.job, m_child.id); });
    showNothing({}, {});
}

void AttemptPane::showNothing(const QString &title, const QString &hint)
{
    m_request.drop();
    m_subject = {};
    m_title->setText(title);
    m_hint->showText(hint);
    m_noOutput->hide();
    m_attempts->hide();
    m_output->hide();
}

void AttemptPane::showSubject(const Subject &subject, const Status &status, const QString &title,
                              const StoredRows &loopInputs)
{
    m_loopInputs = loopInputs;
    m_title->setText(title);
    const bool isSame = m_subject == subject && m_status == status;
    if (isSame && (status.state != State::Running || m_request.isRunning() || m_attempts->currentIndex() > 0))
        return;
    if (!isSame)
        m_presented.reset();
    m_subject = subject;
    m_status = status;
    load(status.attempts);
}

void AttemptPane::load(int number)
{
    m_request.start(
        [history = m_project.sharedHistory(), subject = m_subject, inputs = m_loopInputs,
         number](const std::stop_token &) {
            Loaded loaded{.fix = describeFix(*history, inputs, subject.iteration, number)};
            for (const Attempt &attempt : history->attempts(subject)) {
                loaded.attempts.prepend(attempt.status);
                if (attempt.status.attempts != number)
                    continue;
                loaded.status = attempt.status;
                loaded.view = {attempt.error,
                               attempt.parameters,
                               {.log = attempt.log, .values = attempt.values},
                               {},
                               history->code(attempt.codeId)};
                for (const StoredDisplay &display : attempt.displays) {
                    const bool isRead = loaded.view.stored.size() < maxReadDisplays;
                    loaded.view.output.displays.append(
                        {display.logPosition,
                         isRead ? history->results().read(display.rows, 0, firstRows) : RowSet(),
                         display.png});
                    loaded.view.stored << display.rows;
                }
                if (attempt.childRunId != 0)
                    loaded.child = history->run(attempt.childRunId).summary;
            }
            return loaded;
        },
        [this](const Loaded &loaded) { present(loaded); }, m_project.reporter());
}

void AttemptPane::present(const Loaded &loaded)
{
    m_child = loaded.child;
    m_childRun->setVisible(m_child.id != 0);
    const auto shown = std::pair(loaded.status, loaded.view.output.log.size());
    if (std::exchange(m_presented, shown) == shown)
        return;
    m_attempts->clear();
    for (const Status &attempt : loaded.attempts)
        m_attempts->addItem(theme::iconOf(attempt.state), tr("Attempt %1").arg(grouped(attempt.attempts)),
                            attempt.attempts);
    m_attempts->setCurrentIndex(m_attempts->findData(loaded.status.attempts));
    m_attempts->setVisible(!loaded.attempts.isEmpty());

    const TaskOutput &output = loaded.view.output;
    const bool saysSomething =
        !loaded.view.error.isEmpty() || !output.log.isEmpty() || !output.displays.isEmpty();
    const bool isOutdated = m_status.start == 0 && !loaded.attempts.isEmpty();
    m_hint->showText(isOutdated ? tr("%1. Below is an earlier attempt.").arg(stateLabel(m_status.state))
                                : loaded.fix);
    m_noOutput->showText(
        isOutdated || saysSomething     ? QString()
        : loaded.attempts.isEmpty()     ? tr("%1. It has not run.").arg(stateLabel(m_status.state))
        : isActive(loaded.status.state) ? tr("Running…")
                                        : tr("%1, with no output.").arg(stateLabel(loaded.status.state)));
    m_output->showAttempt(loaded.view);
    m_output->show();
}

} // namespace rowcall
