#include "views/inspector/text_preview.h"

#include "model/run/job_preview.h"

namespace rowcall {

Value previewedValue(const ResolvedTexts &resolved, const Reference &reference)
{
    const ResolvedText outcome =
        resolved.value(reference.spelled(),
                       {.error = Tr::tr("%1 is known only when the job runs.").arg(reference.spelled())});
    if (!outcome.error.isEmpty())
        throw Error(outcome.error);
    return outcome.value;
}

void previewTexts(Request &request, const InspectorContext &context, const Task &task,
                  const QStringList &texts, const std::function<void(int row, const ResolvedTexts &)> &done)
{
    const RowSet rows = context.insight.previews().loops.value(task.parent).inputs.rows;
    const int row = task.isNested() ? context.insight.chosenRow(task.parent) : 0;
    Project &project = context.project;
    request.start(
        [workspace = project.sharedWorkspace(),
         snapshot = project.documents().snapshotter(context.document.key()), key = task.key, texts, rows,
         row](const std::stop_token &stop) {
            JobPreview jobPreview(*workspace, snapshot(), stop);
            const bool hasInput = row > 0 && row <= rows.rowCount();
            const Value input = hasInput ? LoopInputs(rows).item(row - 1) : Value();
            if (hasInput)
                jobPreview.chooseInput(input);
            ResolvedTexts resolved;
            for (const QString &text : texts) {
                try {
                    if (!hasInput && std::ranges::any_of(Template(text).references(), &Reference::isInput))
                        throw Error(Tr::tr("The For each has no row to show."));
                    resolved.insert(text, {jobPreview.valueOf(key, text, input)});
                } catch (const Error &error) {
                    resolved.insert(text, {.error = error.message()});
                }
            }
            return resolved;
        },
        [done, row](const ResolvedTexts &resolved) { done(row, resolved); }, project.reporter());
}

void previewReferences(Request &request, const InspectorContext &context, const Task &task,
                       const std::function<void(int row, const ResolvedTexts &)> &done)
{
    QStringList references;
    for (const QString &text : task.templates()) {
        for (const Template parsed = Template::lenient(text);
             const Reference &reference : parsed.references()) {
            // A whole result would be slow to read, and is of no use in a preview.
            if (reference.path != QStringList{"tasks", reference.task(), "output", "rows"})
                references << reference.spelled();
        }
    }
    previewTexts(request, context, task, references, done);
}

} // namespace rowcall
