#pragma once

#include "model/data/error.h"

#include <QList>

namespace rowcall {

/// An answer that one click can give: it sets one of importSettings(), or with `column` that column's type.
struct ImportChoice
{
    QString label;
    QString setting;
    QString value;
    QString column;

    static ImportChoice ofType(const QString &label, const QString &column, const QString &type)
    {
        return {label, "types", type, column};
    }
};

/// Something that was decided for the user, with the ways to decide otherwise.
struct ImportNotice
{
    QString text;
    QList<ImportChoice> choices;
    QString setting; ///< The one that decides otherwise, if no single answer suggests itself.
};

/// Why a file cannot be imported as it is set, with the answers that would settle it.
class ImportProblem : public ErrorOf<ImportProblem>
{
public:
    ImportProblem(const Error &error, QList<ImportChoice> answers)
        : ErrorOf(error.message(), error.details())
        , choices(std::move(answers))
    {
    }

    static ImportProblem of(const Error &error)
    {
        const auto *problem = dynamic_cast<const ImportProblem *>(&error);
        return {error, problem ? problem->choices : QList<ImportChoice>()};
    }

    QList<ImportChoice> choices;
};

} // namespace rowcall
