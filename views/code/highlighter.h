#pragma once

#include "model/notebook/notebook.h"

class QObject;
class QsciLexer;

namespace rowcall {

/// A lexer in the theme's present colours. SQL is split by Rowcall's own lexer, so a marker looks like one
/// exactly where it is one.
QsciLexer *createHighlighter(Language language, QObject *parent);

} // namespace rowcall
