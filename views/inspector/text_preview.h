#pragma once

#include "model/job/template.h"
#include "views/inspector/form.h"

namespace rowcall {

/// What a text with references comes to for one input, or why that is not known.
struct ResolvedText
{
    Value value;
    QString error;
};

using ResolvedTexts = QHash<QString, ResolvedText>;

/// What previewReferences() has found. Throws for a reference whose value is not known.
Value previewedValue(const ResolvedTexts &resolved, const Reference &reference);

/// Resolves texts of `task` for the chosen row, in the background. `done` gets the row's number, which is 0
/// outside a loop.
void previewTexts(Request &request, const InspectorContext &context, const Task &task,
                  const QStringList &texts, const std::function<void(int row, const ResolvedTexts &)> &done);

/// The same for each reference in the task's settings, for a form that puts them together itself.
void previewReferences(Request &request, const InspectorContext &context, const Task &task,
                       const std::function<void(int row, const ResolvedTexts &)> &done);

} // namespace rowcall
