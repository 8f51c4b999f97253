#include "model/job/mail_type.h"

#include "model/data/value_text.h"
#include "model/job/path_template.h"
#include "model/job/scope.h"

namespace rowcall {

namespace {

using ValueLookup = std::function<Value(const Reference &)>;

/// A list stands for its items, and NULL for nothing.
Values itemsOfValue(const Value &value)
{
    Values items = !value.isNull() && value.kind() == Kind::List ? value.parts() : Values{value};
    std::erase_if(items, [](const Value &item) { return item.isNull(); });
    return items;
}

QList<MailAddress> addressesIn(const QString &text, const ValueLookup &valueOf)
{
    QList<MailAddress> addresses;
    for (const Value &item : itemsOfValue(evaluate(Template(text), valueOf)))
        addresses << parseAddresses(toText(item));
    return addresses;
}

/// One reference alone may give a list, as the files of a whole loop are.
QStringList pathsIn(const Template &text, const ValueLookup &valueOf)
{
    const Value value = text.isOneReference() ? valueOf(text.references().first()) : Value();
    if (value.isNull() || value.kind() != Kind::List)
        return {evaluatePath(text, valueOf)};
    QStringList paths;
    for (const Value &item : value.parts())
        paths << evaluatePath(text, [&item](const Reference &) { return item; });
    return paths;
}

QString filledText(const QString &text, const ValueLookup &valueOf)
{
    return toCellText(evaluate(Template(text), valueOf)).value_or(QString());
}

QList<SettingProblem> checkMailTask(const Task &task)
{
    QList<SettingProblem> problems;
    for (const char *field : {"to", "cc"}) {
        try {
            if (!task.text(field).contains("{{"))
                parseAddresses(task.text(field));
        } catch (const Error &error) {
            problems.append({field, error.message()});
        }
    }
    return problems;
}

} // namespace

Mail mailOf(const Task &task, const ValueLookup &valueOf)
{
    Mail mail{addressesIn(task.text("to"), valueOf), addressesIn(task.text("cc"), valueOf),
              filledText(task.text("subject"), valueOf).simplified(), filledText(task.text("body"), valueOf)};
    if (mail.to.isEmpty())
        throw Error(Tr::tr("The mail has no recipient: %1 is empty.").arg(task.text("to")));
    for (const QString &path : task.settings.texts("attachments"))
        mail.attachments << pathsIn(Template(path.trimmed()), valueOf);
    return mail;
}

bool sendsMail(const Task &task)
{
    return task.type == &mailType() && task.text("drafts_folder").trimmed().isEmpty();
}

const TaskType &mailType()
{
    static const TaskType type{
        .field = "mail_task",
        .label = Tr::tr("Send mail"),
        .newKey = "send_mail",
        .icon = "mail",
        .capabilities = TaskType::CanBeStep | TaskType::CanBeTried | TaskType::GivesRows | TaskType::Writes,
        .settings = {{.field = "to",
                      .label = Tr::tr("To"),
                      .hint = Tr::tr("Addresses, or {{ for a reference"),
                      .missingMessage = Tr::tr("Say who gets the mail.")},
                     {.field = "cc", .label = Tr::tr("Cc")},
                     {.field = "subject",
                      .label = Tr::tr("Subject"),
                      .missingMessage = Tr::tr("Give the mail a subject.")},
                     {.field = "body", .label = Tr::tr("Text"), .kind = TaskSetting::LongText},
                     {.field = "attachments", .label = Tr::tr("Attachments"), .kind = TaskSetting::TextList},
                     {.field = "drafts_folder", .label = Tr::tr("Drafts folder"), .kind = TaskSetting::File}},
        .check = checkMailTask,
        .describe = [](const Task &task) {
            return (sendsMail(task) ? Tr::tr("To %1") : Tr::tr("Draft to %1")).arg(task.text("to"));
        }};
    return type;
}

} // namespace rowcall
