#include "model/history/failure_groups.h"

#include "model/data/error_details.h"
#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/history/history.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr qsizetype maxCauseLength = 500;

struct SameMessage
{
    QString message;
    QStringList sharedValues; ///< The parameter values that all these iterations have, and the message holds.
    int step = 0;
    ErrorDetails details;
    QList<int> iterations;
};

QStringList valuesIn(const QString &message, const QByteArray &parameters)
{
    QStringList values;
    const Value record = parameters.isEmpty() ? Value::record({}) : parseJson(parameters);
    for (const Value &value : record.parts()) {
        if (const QString text = toText(value); !text.isEmpty() && message.contains(text))
            values << text;
    }
    std::ranges::sort(values, std::greater(), &QString::size);
    return values;
}

void blankWord(QString &text, const QString &word)
{
    const auto isInWord = [&text](qsizetype at) {
        return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || text[at] == '_');
    };
    for (qsizetype at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
        if (!isInWord(at - 1) && !isInWord(at + word.size()))
            text.replace(at, word.size(), "…");
    }
}

QString causeOf(const SameMessage &failure)
{
    static const QRegularExpression literal("(?<!\\w)('.*?'|\".*?\"|“.*?”)(?!\\w)|(?<![\\w.])[-…]?\\d([\\d.,:"
                                            "/T…-]*[\\d…])?|[-…]?…([.,:/…-]*[\\d…])*");
    QString rest = withoutPlace(failure.message, failure.details.place);
    const QString start = failure.message.chopped(rest.size());
    for (const QString &value : failure.sharedValues)
        blankWord(rest, value);
    return start + rest.replace(literal, "…");
}

} // namespace

QList<FailureGroup> failureGroups(History &history, const TaskRecord &loop)
{
    QList<SameMessage> messages;
    QHash<std::pair<int, QString>, qsizetype> indexByText;
    history.forEachFailure(loop.output.id, [&](const Attempt &attempt) {
        const QString message = attempt.error.left(maxCauseLength).section('\n', 0, 0);
        const qsizetype index = indexByText.value({attempt.status.step, message}, messages.size());
        if (index == messages.size()) {
            indexByText.insert({attempt.status.step, message}, index);
            messages.append(
                {message, valuesIn(message, attempt.parameters), attempt.status.step, attempt.errorDetails});
        } else if (!messages[index].sharedValues.isEmpty()) {
            const QStringList own = valuesIn(message, attempt.parameters);
            messages[index].sharedValues.removeIf(
                [&own](const QString &value) { return !own.contains(value); });
        }
        messages[index].iterations << attempt.subject.iteration;
    });

    QList<FailureGroup> groups;
    indexByText.clear();
    for (const SameMessage &failure : std::as_const(messages)) {
        const std::pair cause(failure.step, causeOf(failure));
        if (indexByText.contains(cause)) {
            groups[indexByText[cause]].cause = cause.second;
            groups[indexByText[cause]].iterations += failure.iterations;
        } else {
            indexByText.insert(cause, groups.size());
            groups.append({failure.message, failure.iterations, failure.step, failure.details});
        }
    }
    for (FailureGroup &group : groups)
        std::ranges::sort(group.iterations);
    std::ranges::stable_sort(groups, std::greater(),
                             [](const FailureGroup &group) { return group.iterations.size(); });
    return groups;
}

QString causeOfFailure(History &history, const RunRecord &run)
{
    const TaskRecord *first = nullptr;
    for (const TaskRecord &task : run.tasks) {
        if (isFailure(task.status.state) && !task.error.isEmpty()
            && (!first || task.status.start < first->status.start))
            first = &task;
    }
    if (!first || !run.summary.error.isEmpty())
        return run.summary.error;
    if (first->iterations.failed() == 0)
        return first->error;
    return history.attempts({first->output.id, failureGroups(history, *first).first().iterations.first()})
        .last()
        .error;
}

} // namespace rowcall
