#pragma once

#include "model/history/records.h"
#include "views/code/code_editor.h"

namespace rowcall {

/// An editor that shows `text` and cannot change it.
CodeEditor *makeViewer(const QString &name, Language language, const QString &text);

/// A viewer for the code that an attempt ran.
CodeEditor *makeViewer(const QString &name, const Code &code);

/// `text`, with the line `note` in place of its middle if a viewer would be slow with all of it.
QString shortenedForViewing(const QString &text, const QString &note);

} // namespace rowcall
