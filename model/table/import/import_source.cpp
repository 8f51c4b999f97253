#include "model/table/import/import_source.h"

#include "model/data/wording.h"
#include "model/table/import/column_survey.h"
#include "model/table/import/sheet_source.h"
#include "model/table/import/typed_source.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rowcall {

namespace {

QString listOfNames(const QStringList &names)
{
    return abridged(names.join(", "), 300);
}

} // namespace

QList<ImportSource::Match> ImportSource::matchColumns(const QStringList &names, const Fields &target)
{
    QList<Match> matches;
    QStringList unknown;
    QSet<qsizetype> taken;
    for (qsizetype position = 0; position < names.size(); ++position) {
        const qsizetype column = columnMeantBy(names[position], target);
        if (column >= 0 && taken.contains(column))
            throw Error(
                Tr::tr("Two of the file's columns are for the table's column %1.").arg(target[column].name));
        taken.insert(column);
        if (column < 0 && !target.isEmpty())
            unknown << names[position];
        if (column >= 0 || target.isEmpty() || settled.newColumns == NewColumns::Add)
            matches.append({position, column < 0 ? std::nullopt : std::optional(target[column])});
    }
    for (const QString &name : settled.types.keys()) {
        if (!names.contains(name) && target.isEmpty())
            throw Error(Tr::tr("The file has no column %1.").arg(name) + didYouMean(name, names));
    }
    QStringList absent;
    for (qsizetype column = 0; column < target.size(); ++column) {
        if (!taken.contains(column))
            absent << target[column].name;
    }
    if (!absent.isEmpty())
        notices.append(
            {Tr::tr("Not in the file, so new rows get NULL or the default: %1.").arg(listOfNames(absent))});
    isForOtherTable = unknown.size() * 2 > names.size();
    if (unknown.isEmpty())
        return matches;

    // A file with none of the table's columns is the wrong file, whatever the options say.
    const bool isRelated = unknown.size() < names.size();
    if (!isRelated || settled.newColumns == NewColumns::Refuse) {
        const QList<ImportChoice> choices{
            {Tr::tr("Add the %Ln column(s) to the table", nullptr, unknown.size()), "new_columns", "add"},
            {Tr::tr("Ignore the %Ln column(s)", nullptr, unknown.size()), "new_columns", "ignore"}};
        throw ImportProblem(Error(Tr::tr("The table has no column for: %1. Its columns are: %2.")
                                      .arg(listOfNames(unknown), listOfNames(namesOf(target)))),
                            isRelated ? choices : QList<ImportChoice>());
    }
    notices.append(
        {(settled.newColumns == NewColumns::Add ? Tr::tr("Added to the table: %1.")
                                                : Tr::tr("Ignored, as the table has no such column: %1."))
             .arg(listOfNames(unknown))});
    return matches;
}

void ImportSource::checkRoom(const Field &stored, int wholeDigits, int places)
{
    const Type &type = stored.type;
    if (!type.isExactNumber())
        return;
    const int roomBefore = wholeDigitsOf(type) + (type.kind() == Kind::Decimal ? 0 : 1);
    const int scale = std::max(type.scale(), places);
    const int width = std::max(roomBefore, wholeDigits) + scale;
    if ((places > type.scale() || wholeDigits > roomBefore) && width <= Type::maxDigits)
        widerColumns.append({stored.name, Type(Kind::Decimal, width, scale)});
}

void ImportSource::raiseMisfit(const Error &error, const QString &place, const QString &column) const
{
    QList<ImportChoice> choices;
    if (const qsizetype wider = indexOf(widerColumns, column); wider >= 0)
        choices.append({Tr::tr("Widen %1 to %2").arg(column, widerColumns[wider].type.label()),
                        "narrow_columns", "widen"});
    throw ImportProblem(error.within(Tr::tr("%1, column %2").arg(place, column)), choices);
}

std::shared_ptr<ImportSource> openImport(const QString &path, const ImportOptions &options,
                                         const Fields &target, Warehouse &local, const std::stop_token &stop)
{
    if (!QFileInfo(path).isFile())
        throw Error(Tr::tr("The file does not exist."));
    switch (formatOfFile(path)) {
    case FileFormat::Parquet:
        return openParquet(path, options, target, local);
    case FileFormat::Json:
        return openJson(path, options, target);
    default:
        return openSheet(path, options, target, stop);
    }
}

qsizetype columnMeantBy(const QString &name, const Fields &columns)
{
    auto column = std::ranges::find(columns, name, &Field::name);
    if (column == columns.end())
        column = std::ranges::find(columns, name.toLower(),
                                   [](const Field &field) { return field.name.toLower(); });
    if (column == columns.end())
        column = std::ranges::find(columns, comparableName(name),
                                   [](const Field &field) { return comparableName(field.name); });
    return column == columns.end() ? -1 : column - columns.begin();
}

QString literalFilePattern(const QString &path)
{
    static const QRegularExpression wildcard(R"(([*?[]))");
    return QFileInfo(path).absoluteFilePath().replace(wildcard, R"([\1])");
}

Error importStopped()
{
    return Error(Tr::tr("The import was stopped."));
}

} // namespace rowcall
