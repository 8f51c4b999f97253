#include "model/notebook/widgets.h"

#include "model/notebook/notebook.h"
#include "model/sql/script.h"

#include <QRegularExpression>

namespace rowcall {

Parameters widgetsIn(const QString &path, const QString &text)
{
    static const QRegularExpression call(
        R"(^[^#\n]*?widgets\.(?:text|dropdown|combobox|multiselect|get)\(\s*(?:name\s*=\s*)?(["'])(?<name>[^"'\n]+)\1)"
        R"((?:\s*,\s*(?:defaultValue\s*=\s*)?(["'])(?<default>[^\\\n]*?)\3)?)",
        QRegularExpression::MultilineOption);
    Parameters widgets;
    const auto note = [&widgets](const QString &name, const QString &fallback) {
        if (!keysOf(widgets).contains(name))
            widgets.append({name, fallback});
    };
    try {
        const Notebook notebook = Notebook::parse(path, text);
        for (const NotebookCell &cell : notebook.cells) {
            const Language language = notebook.languageOf(cell);
            for (const QRegularExpressionMatch &match :
                 call.globalMatch(language == Language::Python ? cell.text : QString()))
                note(match.captured("name"), match.captured("default"));
            for (const QString &marker : markersIn(language == Language::Sql ? cell.code() : QString()))
                note(marker, {});
        }
    } catch (const Error &) {
        return {};
    }
    return widgets;
}

} // namespace rowcall
