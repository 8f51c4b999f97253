#include "views/inspector/try_dialog.h"

#include "model/data/stopwatch.h"
#include "model/data/wording.h"
#include "model/run/attempt_recorder.h"
#include "model/run/rehearsal.h"
#include "views/runs/output_view.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"

namespace rowcall {
namespace {

struct Trial
{
    AttemptView attempt;
    qint64 microseconds = 0;
};

class TryDialog final : public Dialog
{
public:
    TryDialog(QWidget *parent, const InspectorContext &context, QString taskKey, int iteration)
        : Dialog(parent, iteration > 0 ? Tr::tr("Try %1 with row %2").arg(taskKey, grouped(iteration))
                                       : Tr::tr("Try %1").arg(taskKey))
        , m_project(context.project)
        , m_snapshot(context.project.documents().snapshotter(context.document.key()))
        , m_taskKey(std::move(taskKey))
        , m_iteration(iteration)
        , m_status((new Label(Tr::tr("Running…"), Tone::Muted))->wrapped())
        , m_output(new OutputView(context.project, context.commands))
        , m_goAhead(makeButton(Tr::tr("Run it anyway"), {}, ButtonLook::Primary))
    {
        addWidget(m_status);
        addWidget(scrolling(m_output), 1);
        addButton(m_goAhead);
        m_goAhead->hide();
        resize(640, 480);
        connect(m_goAhead, &QPushButton::clicked, this, [this] { run(false); });
        connect(&m_project.navigator(), &Navigator::lineRequested, this, &QDialog::reject);
        m_request.start(
            [workspace = m_project.sharedWorkspace(), snapshot = m_snapshot,
             key = m_taskKey](const std::stop_token &stop) {
                return Rehearsal(*workspace, snapshot(), stop).lastingEffect(key);
            },
            [this](const QString &effect) { askOrRun(effect); },
            [this](const Error &error) { showTrial({{.error = windowText(error)}}, false); });
    }

private:
    void askOrRun(const QString &lastingEffect)
    {
        if (lastingEffect.isEmpty()) {
            run(true);
            return;
        }
        m_status->setText(Tr::tr("This try cannot be rolled back. %1").arg(lastingEffect));
        m_status->setTone(Tone::Warning);
        m_goAhead->show();
    }

    void run(bool isRolledBack)
    {
        m_goAhead->hide();
        m_status->setText(Tr::tr("Running…"));
        m_status->setTone(Tone::Muted);
        m_request.start(
            [workspace = m_project.sharedWorkspace(), snapshot = m_snapshot, key = m_taskKey,
             iteration = m_iteration](const std::stop_token &stop) {
                const Stopwatch clock;
                AttemptCall call;
                QString error;
                try {
                    Rehearsal(*workspace, snapshot(), stop).tryTask(key, iteration, call);
                } catch (const Error &failure) {
                    error = windowText(failure);
                }
                return Trial{{error, describeParameters(call.parameters), call.output},
                             clock.elapsedMicroseconds()};
            },
            [this, isRolledBack](const Trial &trial) { showTrial(trial, isRolledBack); },
            m_project.reporter());
    }

    void showTrial(const Trial &trial, bool wasRolledBack)
    {
        const bool succeeded = trial.attempt.error.isEmpty();
        m_status->setText(
            (succeeded ? Tr::tr("Succeeded in %1.").arg(durationText(trial.microseconds)) : Tr::tr("Failed."))
            + (wasRolledBack ? ' ' + Tr::tr("Any table writes were rolled back.") : QString()));
        m_output->showAttempt(trial.attempt);
        closeButton()->setText(Tr::tr("Close"));
    }

    Project &m_project;
    std::function<JobSnapshot()> m_snapshot;
    QString m_taskKey;
    int m_iteration;
    Label *m_status;
    OutputView *m_output;
    QPushButton *m_goAhead;
    Request m_request;
};

} // namespace

void tryTask(QWidget *parent, const InspectorContext &context, const QString &taskKey, int iteration)
{
    (new TryDialog(parent, context, taskKey, iteration))->open();
}

} // namespace rowcall
