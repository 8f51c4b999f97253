#include "model/job/condition.h"

#include "model/data/error.h"
#include "model/data/wording.h"

namespace rowcall {

namespace {

/// The names that `op` may have, each with its sign.
QList<std::pair<QString, QString>> conditionOperators()
{
    return {{"EQUAL_TO", "="},     {"NOT_EQUAL", "≠"},
            {"GREATER_THAN", ">"}, {"GREATER_THAN_OR_EQUAL", "≥"},
            {"LESS_THAN", "<"},    {"LESS_THAN_OR_EQUAL", "≤"}};
}

bool hasOperands(const Task &task)
{
    return !task.text("left").isEmpty() || !task.text("right").isEmpty();
}

QList<SettingProblem> checkCondition(const Task &task)
{
    if (hasOperands(task))
        return {};
    return {{"left", Tr::tr("The condition has nothing to compare.")}};
}

QString describeCondition(const Task &task)
{
    return hasOperands(task) ? abridged(Condition::of(task).describe().remove("{{").remove("}}"), 80)
                             : task.type->label;
}

} // namespace

Condition Condition::of(const Task &task)
{
    return {task.text("left"), task.text("op"), task.text("right")};
}

JsonObject Condition::toSettings() const
{
    return JsonObject(
        Value::record({{"left", Value::text(left)}, {"op", Value::text(op)}, {"right", Value::text(right)}}));
}

QString Condition::describe() const
{
    for (const auto &[name, sign] : conditionOperators()) {
        if (name == op)
            return left + ' ' + sign + ' ' + right;
    }
    return left + ' ' + op + ' ' + right;
}

TaskType describeConditionType()
{
    TaskSetting op{.field = "op",
                   .label = Tr::tr("Operator"),
                   .kind = TaskSetting::Choice,
                   .fallback = Value::text(Condition().op)};
    for (const auto &[name, sign] : conditionOperators())
        op.choices.append(
            {name, (name.contains("THAN") ? Tr::tr("%1   as numbers") : Tr::tr("%1   as text")).arg(sign)});
    const QString hint = Tr::tr("A value, or {{ for a reference");
    return {.field = "condition_task",
            .label = Tr::tr("If/else condition"),
            .newKey = "condition",
            .icon = "split",
            .settings = {{.field = "left", .label = Tr::tr("If"), .hint = hint, .fallback = Value::text({})},
                         op,
                         {.field = "right",
                          .label = Tr::tr("Compared with"),
                          .hint = hint,
                          .fallback = Value::text({})}},
            .check = checkCondition,
            .describe = describeCondition};
}

} // namespace rowcall
