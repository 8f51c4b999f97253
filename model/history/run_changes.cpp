#include "model/history/run_changes.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/job/job_json.h"

namespace rowcall {

namespace {

constexpr qsizetype maxChangedValueLength = 40;

/// A repair can leave several texts of one file. This prefers one that `other` lacks.
Code differingCode(const QList<Code> &own, const QList<Code> &other)
{
    const auto unique = std::ranges::find_if(own, [&other](const Code &code) {
        return std::ranges::find(other, code.text, &Code::text) == other.end();
    });
    return unique == own.end() ? own.first() : *unique;
}

QMap<QString, QList<Code>> codeByPath(QList<Code> texts, bool isOneTask)
{
    std::ranges::sort(texts, {}, &Code::text);
    QMap<QString, QList<Code>> byPath;
    for (const Code &code : std::as_const(texts))
        byPath[isOneTask ? QString() : code.path] << code;
    return byPath;
}

NamedValues firstRowOf(const RowSet &rows)
{
    NamedValues values;
    for (qsizetype column = 0; column < rows.columns().size(); ++column)
        values.emplace_back(rows.columns().at(column).name, rows.cell(0, column));
    return values;
}

} // namespace

QList<CodeChange> codeChanges(const QList<Code> &before, const QList<Code> &after, bool isOneTask)
{
    const QMap<QString, QList<Code>> earlier = codeByPath(before, isOneTask);
    const QMap<QString, QList<Code>> later = codeByPath(after, isOneTask);
    QList<CodeChange> changes;
    for (const auto [path, texts] : later.asKeyValueRange()) {
        if (!earlier.contains(path))
            continue;
        const CodeChange change(differingCode(earlier[path], texts), differingCode(texts, earlier[path]));
        if (change.first.text != change.second.text)
            changes << change;
    }
    return changes;
}

QStringList describeValueChanges(const NamedValues &before, const NamedValues &after)
{
    const auto brief = [](const Value &value) { return abridged(toText(value), maxChangedValueLength); };
    QStringList changes;
    for (const auto &[name, is] : after) {
        if (const Value *was = findValue(before, name); was && toCellText(*was) != toCellText(is))
            changes << Tr::tr("%1 %2 → %3").arg(name, brief(*was), brief(is)).trimmed();
    }
    return changes;
}

QStringList describeValueChanges(const RowSet &before, const RowSet &after)
{
    return describeValueChanges(firstRowOf(before), firstRowOf(after));
}

const TaskRecord *sameLoopIn(const RunRecord &run, const Task &loop)
{
    const Job job = jobFromJson(run.definition);
    const auto found = std::ranges::find_if(job.tasks, [&loop](const Task &task) {
        return task.isLoop() && (task.key == loop.key || task.lastingKey() == loop.lastingKey());
    });
    return found == job.tasks.end() ? nullptr : run.task(found->key);
}

} // namespace rowcall
