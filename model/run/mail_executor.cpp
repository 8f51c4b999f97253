#include "model/run/mail_executor.h"

#include "model/job/mail_type.h"
#include "model/job/path_template.h"
#include "model/job/write_type.h"
#include "model/mail/smtp_client.h"

namespace rowcall {

namespace {

TaskOutput outputOfMail(const Mail &mail, const QString &draft, const QString &log)
{
    const Type text(Kind::Text);
    const auto textOrNull = [&text](const QString &value) {
        return value.isEmpty() ? Value::null(text) : Value::text(value);
    };
    RowSet rows({{"to", text}, {"cc", text}, {"subject", text}, {"draft", text}});
    rows.append(Values{textOrNull(mailboxesOf(mail.to).join(", ")),
                       textOrNull(mailboxesOf(mail.cc).join(", ")), Value::text(mail.subject),
                       textOrNull(draft)});
    TaskOutput output = TaskOutput::of(rows, log);
    if (!draft.isEmpty())
        output.values = {{writtenFileName, Value::text(draft)}};
    return output;
}

class MailWorker final : public Worker
{
public:
    MailWorker(Task task, Environment &environment)
        : m_task(std::move(task))
        , m_environment(environment)
    {
    }

    void run(AttemptCall &call) override
    {
        const Mail mail = mailOf(m_task, call.valueOf);
        if (call.ending == TaskSession::Ending::RollBack) {
            call.output = outputOfMail(mail, {},
                                       Tr::tr("Try sends nothing. This is the mail:") + "\n\n"
                                           + describeMail(mail) + '\n');
        } else if (sendsMail(m_task)) {
            if (!m_client)
                m_client.emplace(m_environment.mailSettings(), m_environment.secrets());
            m_client->send(mail, call.beforeWriting, call.stop);
            call.output = outputOfMail(mail, {}, {});
        } else {
            const QString folder =
                evaluatePath(Template(m_task.text("drafts_folder").trimmed()), call.valueOf);
            call.output = outputOfMail(mail, writeDraft(mail, folder), {});
        }
    }

private:
    Task m_task;
    Environment &m_environment;
    std::optional<SmtpClient> m_client;
};

} // namespace

MailExecutor::MailExecutor(Task task, const ExecutorContext &context)
    : m_task(std::move(task))
    , m_environment(context.environment)
{
}

void MailExecutor::check(const std::stop_token & /*stop*/)
{
    if (sendsMail(m_task))
        m_environment.mailSettings().check();
}

QString MailExecutor::doubtMessage() const
{
    return Tr::tr("The mail may have been sent, so a repair leaves it alone. Find out whether it has "
                  "arrived, and then re-run it or mark it as written.");
}

bool MailExecutor::isRepeatable() const
{
    return !sendsMail(m_task);
}

std::unique_ptr<Worker> MailExecutor::createWorker()
{
    return std::make_unique<MailWorker>(m_task, m_environment);
}

} // namespace rowcall
