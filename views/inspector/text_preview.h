#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// What a text with references comes to for one input, or why that is not known.
struct ResolvedText
{
    Value value;
    QString error;
};

using ResolvedTexts = QHash<QString, ResolvedText>;

/// Resolves texts of `task` for the chosen row, in the background. `done` gets the row's number, which is 0
/// outside a loop.
void previewTexts(Request &request, const InspectorContext &context, const Task &task,
                  const QStringList &texts, const std::function<void(int row, const ResolvedTexts &)> &done);

} // namespace rowcall
