#include "model/databricks/bundle_variables.h"

#include "model/data/size_limits.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/job/substitutions.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

std::optional<Value> partCalled(const Value &whole, const QString &step)
{
    bool isIndex = false;
    const size_t index = step.toULong(&isIndex);
    if (whole.kind() == Kind::List && isIndex && index < whole.parts().size())
        return whole.parts()[index];
    const Value *part = whole.field(step);
    return part && !part->isNull() ? std::optional(*part) : std::nullopt;
}

} // namespace

BundleVariables::BundleVariables(const JsonObject &bundle)
    : m_bundle(bundle.toValue())
{
}

Value BundleVariables::resolved(const Value &value)
{
    // Variables that each use the next several times grow without bounds.
    constexpr qint64 valueCost = 100;
    m_size += valueCost + (value.kind() == Kind::Text ? value.bytes().size() : 0);
    if (m_size > limits::fileBytes)
        throw Error(
            Tr::tr("With its variables filled in, the bundle has more than %Ln byte(s), which is the limit.",
                   nullptr, limits::fileBytes));
    if (value.kind() == Kind::Text)
        return resolvedText(toText(value));
    if (!value.type().isNested())
        return value;
    Values items;
    NamedValues members;
    for (const Value &part : value.parts()) {
        if (value.kind() == Kind::List)
            items.push_back(resolved(part));
        else
            members.emplace_back(value.type().fields().at(qsizetype(members.size())).name, resolved(part));
    }
    return value.kind() == Kind::List ? Value::list(std::move(items)) : Value::record(std::move(members));
}

Value BundleVariables::resolvedText(const QString &text)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : substitutionPattern().globalMatch(text)) {
        const std::optional<Value> value = lookUp(match.captured(1));
        if (value && match.capturedLength() == text.size())
            return *value;
        result +=
            text.sliced(copied, match.capturedStart() - copied) + (value ? toText(*value) : match.captured());
        copied = match.capturedEnd();
    }
    return Value::text(result + text.sliced(copied));
}

std::optional<Value> BundleVariables::lookUp(const QString &path)
{
    if (m_beingResolved.contains(path) || m_beingResolved.size() > limits::jsonDepth)
        return std::nullopt;
    m_beingResolved << path;
    const auto done = qScopeGuard([this] { m_beingResolved.removeLast(); });

    QStringList steps = QString(path).replace('[', '.').remove(']').split('.');
    if (steps.first() == "var")
        steps = QStringList{"variables", steps[1], "default"} + steps.mid(2);
    else if (steps.first() == "variables" && steps.value(2) == "value")
        steps[2] = "default";
    std::optional<Value> value = m_bundle;
    for (const QString &step : std::as_const(steps)) {
        if (value)
            value = partCalled(value->kind() == Kind::Text ? resolved(*value) : *value, step);
    }
    return value ? std::optional(resolved(*value)) : std::nullopt;
}

} // namespace rowcall
