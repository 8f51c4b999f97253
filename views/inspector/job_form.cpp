#include "views/inspector/job_form.h"

#include "views/support/dialog.h"

namespace rowcall {
namespace {

class JobForm final : public Form
{
public:
    explicit JobForm(const InspectorContext &context)
        : Form(context)
        , m_name(makeTextField(
              [this](const QString &name) { change([&name](Job &job) { job.name = name.trimmed(); }); }))
        , m_timeout(
              makeNumberField(0, maxSeconds, Tr::tr("None"),
                              [this](int number) { change([=](Job &job) { job.timeoutSeconds = number; }); }))
        , m_concurrentRuns(makeNumberField(
              1, 1000, {}, [this](int number) { change([=](Job &job) { job.maxConcurrentRuns = number; }); }))
    {
        addField(labelled(Tr::tr("Job name"), m_name), Problem::Field::Name, m_name);
        addField(holding(row({labelled(Tr::tr("Timeout (s)"), m_timeout),
                              labelled(Tr::tr("Runs at a time"), m_concurrentRuns)})),
                 Problem::Field::Retries, m_timeout);
    }

protected:
    bool appliesTo(const Task *task) const override { return task == nullptr; }

    void load() override
    {
        setText(m_name, job().name);
        setNumber(m_timeout, job().timeoutSeconds);
        setNumber(m_concurrentRuns, job().maxConcurrentRuns);
    }

private:
    void change(const std::function<void(Job &)> &edit)
    {
        context().document.edit(Tr::tr("Change job settings"), edit);
    }

    QLineEdit *m_name;
    QSpinBox *m_timeout;
    QSpinBox *m_concurrentRuns;
};

} // namespace

Form *makeJobForm(const InspectorContext &context)
{
    return new JobForm(context);
}

} // namespace rowcall
