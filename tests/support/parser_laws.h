#pragma once

#include <QMap>
#include <QString>

namespace rowcall::test {

/// Feeds a text to one of Rowcall's own parsers, and gives the law that it has broken, or nothing. Refusing
/// the text with an Error breaks none.
using ParserLaw = QString (*)(const QString &text);

/// By the parser's name.
const QMap<QString, ParserLaw> &parserLaws();

} // namespace rowcall::test
