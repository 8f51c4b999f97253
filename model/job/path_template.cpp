#include "model/job/path_template.h"

#include "model/data/file_names.h"
#include "model/data/value_text.h"

namespace rowcall {

QString evaluatePath(const Template &text, const std::function<Value(const Reference &)> &valueOf)
{
    // Marks the names that have a value in them. No value holds it, since it is forbidden.
    constexpr QChar mark(1);
    QString blankReference;
    const QString marked = text.replaced([&](const Reference &reference) -> QString {
        const Value value = valueOf(reference);
        if (value.isNull())
            throw Error(Tr::tr("%1 is NULL, which cannot be part of a path.").arg(reference.spelled()));
        const QString spelled = toText(value);
        const bool isPath =
            text.isOneReference() || (reference.position == 0 && text.text().at(reference.length) == '/');
        if (spelled.trimmed().isEmpty())
            blankReference = reference.spelled();
        return isPath && blankReference.isEmpty() ? spelled : mark + withoutForbiddenLetters(spelled);
    });
    QStringList names = (text.isOneReference() ? marked.trimmed() : marked).split('/');
    for (QString &name : names) {
        if (!name.contains(mark))
            continue;
        name.remove(mark);
        if (!blankReference.isEmpty() && name.section('.', 0, 0).trimmed().isEmpty())
            throw Error(
                Tr::tr("%1 is empty, which leaves a file or folder without a name.").arg(blankReference));
        name = portableFileName(name);
    }
    QString path = names.join('/');
    if (path.contains(QChar::Null))
        throw Error(Tr::tr("A path cannot hold the character NUL."));
    return path;
}

} // namespace rowcall
