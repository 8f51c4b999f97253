#include "model/run/condition_executor.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

namespace rowcall {
namespace {

std::partial_ordering compareNumbers(const QString &left, const QString &right)
{
    for (const QString &text : {left, right}) {
        if (!spellsNumber(text.toUtf8()))
            throw Error(Tr::tr("“%1” is not a number, so it can be compared only with = and ≠.")
                            .arg(abridged(text, 60)));
    }
    const std::optional<Value> first = parseExactNumber(left.toUtf8());
    const std::optional<Value> second = parseExactNumber(right.toUtf8());
    if (const std::optional<Type> type =
            first && second ? commonType(first->type(), second->type()) : std::nullopt)
        return first->widened(*type).count() <=> second->widened(*type).count();
    return left.toDouble() <=> right.toDouble();
}

bool holds(const Condition &condition, Qt::CaseSensitivity letterCase)
{
    if (condition.op == "EQUAL_TO" || condition.op == "NOT_EQUAL")
        return (condition.left.compare(condition.right, letterCase) == 0) == (condition.op == "EQUAL_TO");
    const std::partial_ordering order = compareNumbers(condition.left, condition.right);
    if (std::is_eq(order))
        return condition.op.endsWith("_OR_EQUAL");
    return std::is_gt(order) == condition.op.startsWith("GREATER");
}

class ConditionWorker final : public Worker
{
public:
    explicit ConditionWorker(QString op)
        : m_op(std::move(op))
    {
    }

    void run(AttemptCall &call) override
    {
        const auto operand = [&call](const QString &side) {
            const Value &value = *findValue(call.parameters, side);
            if (value.isNull())
                throw Error(
                    Tr::tr("The %1 side of the condition is NULL, which cannot be compared.").arg(side));
            return toText(value);
        };
        const Condition resolved{operand("left"), m_op, operand("right")};
        // Python writes True, SQL often TRUE, and JSON true.
        const bool hasBoolean = std::ranges::any_of(
            call.parameters, [](const auto &side) { return side.second.kind() == Kind::Boolean; });
        const Value result =
            Value::boolean(holds(resolved, hasBoolean ? Qt::CaseInsensitive : Qt::CaseSensitive));
        call.output.log = Tr::tr("%1 is %2").arg(resolved.describe(), toText(result));
        call.output.values = {{conditionResultName, result}};
    }

private:
    QString m_op;
};

} // namespace

std::unique_ptr<Worker> ConditionExecutor::createWorker()
{
    return std::make_unique<ConditionWorker>(m_condition.op);
}

} // namespace rowcall
