#include "views/code/code_viewer.h"

#include "model/data/error.h"

namespace rowcall {

CodeEditor *makeViewer(const QString &name, Language language, const QString &text)
{
    auto *viewer = new CodeEditor(name, language);
    viewer->setContent(text);
    viewer->setReadOnly(true);
    return viewer;
}

CodeEditor *makeViewer(const QString &name, const Code &code)
{
    return makeViewer(name, code.path.endsWith(".sql") ? Language::Sql : Language::Python,
                      shortenedForViewing(code.text, Tr::tr("[… too long to show whole …]")));
}

QString shortenedForViewing(const QString &text, const QString &note)
{
    constexpr qsizetype keptAtEachEnd = 100'000;
    return text.size() <= 2 * keptAtEachEnd
               ? text
               : text.first(keptAtEachEnd) + '\n' + note + '\n' + text.last(keptAtEachEnd);
}

} // namespace rowcall
