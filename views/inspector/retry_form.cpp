#include "views/inspector/retry_form.h"

#include "views/canvas/task_wording.h"
#include "views/support/dialog.h"
#include "views/support/disclosure.h"

namespace rowcall {
namespace {

class RetryForm final : public Form
{
public:
    explicit RetryForm(const InspectorContext &context)
        : Form(context)
        , m_retries(makeNumberField(
              -1, 1'000'000, Tr::tr("Endless"),
              [this](int number) { change([=](Task &task) { task.retry.maxRetries = number; }); }))
        , m_interval(makeNumberField(
              0, std::numeric_limits<int>::max(), {},
              [this](int number) { change([=](Task &task) { task.retry.minIntervalMillis = number; }); }))
        , m_timeout(makeNumberField(
              0, maxSeconds, Tr::tr("None"),
              [this](int number) { change([=](Task &task) { task.timeoutSeconds = number; }); }))
        , m_onTimeout(
              makeSwitch(Tr::tr("Retry after a timeout"),
                         [this](bool isOn) { change([=](Task &task) { task.retry.onTimeout = isOn; }); }))
        , m_disabled(makeSwitch(Tr::tr("Disabled: runs leave this task out"),
                                [this](bool isOn) {
                                    editTask(Tr::tr("Disable or enable"),
                                             [isOn](Task &task) { task.disabled = isOn; });
                                }))
        , m_section(new Disclosure(Tr::tr("Retries and timeout"),
                                   holding(column({holding(row({labelled(Tr::tr("Retries"), m_retries),
                                                                labelled(Tr::tr("Interval (ms)"), m_interval),
                                                                labelled(Tr::tr("Timeout (s)"), m_timeout)})),
                                                   m_onTimeout},
                                                  0, theme::small))))
    {
        addField(m_section, Problem::Field::Retries, m_section);
        addWidget(m_disabled);
    }

protected:
    bool appliesTo(const Task *task) const override { return task != nullptr; }

    void load() override
    {
        const QString summary = describeRetries(task());
        setNumber(m_retries, task().retry.maxRetries);
        setNumber(m_interval, task().retry.minIntervalMillis);
        setNumber(m_timeout, task().timeoutSeconds);
        m_onTimeout->setChecked(task().retry.onTimeout);
        m_disabled->setChecked(task().disabled);
        m_disabled->setVisible(!task().isNested() || task().disabled);
        m_section->setSummary(summary.isEmpty() ? Tr::tr("none") : summary);
        m_section->setVisible(task().type->has(TaskType::CanBeStep) || !summary.isEmpty());
    }

private:
    void change(const std::function<void(Task &)> &edit)
    {
        editTask(Tr::tr("Change retries or timeout"), edit);
    }

    QSpinBox *m_retries;
    QSpinBox *m_interval;
    QSpinBox *m_timeout;
    QCheckBox *m_onTimeout;
    QCheckBox *m_disabled;
    Disclosure *m_section;
};

} // namespace

Form *makeRetryForm(const InspectorContext &context)
{
    return new RetryForm(context);
}

} // namespace rowcall
