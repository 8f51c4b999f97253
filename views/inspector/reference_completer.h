#pragma once

#include "views/inspector/form.h"
#include "views/support/text_box.h"

namespace rowcall {

/// The references that a text of `taskKey` may hold, with the real column names of its inputs. An empty key
/// stands for the job's own parameters.
QStringList referencesFor(const InspectorContext &context, const QString &taskKey);

/// Makes `field` offer references after {{.
void completeReferences(QLineEdit *field, std::function<QStringList()> references);
void completeReferences(TextBox *field, std::function<QStringList()> references);

} // namespace rowcall
