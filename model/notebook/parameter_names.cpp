#include "model/notebook/parameter_names.h"

#include "model/data/error.h"
#include "model/data/wording.h"
#include "model/notebook/notebook.h"
#include "model/notebook/widgets.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

// Any two shorter names are only a few letters apart.
constexpr qsizetype shortestNameWithTypo = 4;

QStringList variablesOfParameterCell(const Notebook &notebook)
{
    static const QRegularExpression assignment(R"(^(\w+)[ \t]*(:[^=\n]+)?=(?!=))",
                                               QRegularExpression::MultilineOption
                                                   | QRegularExpression::UseUnicodePropertiesOption);
    QStringList names;
    for (const NotebookCell &cell : notebook.cells) {
        for (const QRegularExpressionMatch &match :
             assignment.globalMatch(cell.holdsParameters() ? cell.text : QString()))
            names << match.captured(1);
    }
    return names;
}

/// Whether the notebook could read the parameter in a way that its list of widgets does not show.
bool mayRead(const Notebook &notebook, const QString &name)
{
    const QRegularExpression sign(R"(getAll|widgets\.get\(\s*[^"'\s]|(?<!\w))"
                                  + QRegularExpression::escape(name) + R"((?!\w))");
    return std::ranges::any_of(notebook.cells, [&](const NotebookCell &cell) {
        const Language language = notebook.languageOf(cell);
        return language == Language::Run || (language == Language::Python && cell.text.contains(sign));
    });
}

} // namespace

QList<MisspelledParameter> misspelledParameters(const QString &path, const QString &text,
                                                const Parameters &ofTask, const Parameters &ofJob)
{
    Notebook notebook;
    try {
        notebook = Notebook::parse(path, text);
    } catch (const Error &) {
        return {};
    }
    const QStringList wanted = keysOf(widgetsIn(path, text)) + variablesOfParameterCell(notebook);
    QStringList given = keysOf(ofTask + ofJob);
    given.removeDuplicates();
    QStringList unset = wanted;
    unset.removeIf([&given](const QString &name) { return given.contains(name); });

    QList<MisspelledParameter> slips;
    for (const QString &name : std::as_const(given)) {
        if (wanted.contains(name))
            continue;
        QString meant;
        if (const auto twin = std::ranges::find(unset, comparableName(name), comparableName);
            twin != unset.end())
            meant = *twin;
        else if (name.size() >= shortestNameWithTypo && keysOf(ofTask).contains(name)
                 && !mayRead(notebook, name))
            meant = closest(name, unset);
        if (!meant.isEmpty())
            slips.append({name, Tr::tr("%1 has no parameter %2, and gets no value for %3. Did you mean %3?")
                                    .arg(path, name, meant)});
    }
    return slips;
}

} // namespace rowcall
