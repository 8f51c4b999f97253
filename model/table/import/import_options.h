#pragma once

#include "model/data/json_object.h"
#include "model/table/spellings.h"

#include <QMap>

namespace rowcall {

enum class RowChoice { Unsaid, Keep, Skip };
enum class NewColumns { Refuse, Add, Ignore };

/// How to read a file. What is left open is worked out from the file, or else asked about.
struct ImportOptions
{
    QString sheet;
    QString encoding;
    char separator = 0;
    std::optional<int> headerRow; ///< The line that has the column names; 0 if none has.
    char decimalMark = 0;
    DateOrder dateOrder = DateOrder::Unknown;
    std::optional<int> century; ///< The first of the hundred years in which two-digit years lie.
    std::optional<int> footerRows;
    RowChoice totals = RowChoice::Unsaid;
    RowChoice hiddenRows = RowChoice::Unsaid;
    RowChoice unitsRow = RowChoice::Unsaid;
    bool fillsShortLines = false;
    bool errorsAreNull = false;
    NewColumns newColumns = NewColumns::Refuse;
    bool widensColumns = false;
    QMap<QString, Type> types; ///< By name, for columns that the import creates.

    /// Reads the members that importSettings() lists, and "types". Throws for a value that is not allowed.
    static ImportOptions fromJson(const JsonObject &json);
};

/// One option as users set it: a member of a Load task, a field of the preview, an option of the command.
struct ImportSetting
{
    enum Form { Text, Number, Word };
    enum Files { TextFiles, Workbooks, Sheets, AllFiles };

    struct Answer
    {
        QString word;
        QString label;
    };

    QString key;
    Form form;
    Files files;
    QString label;
    QString help;
    QString unsaidLabel;   ///< For what happens without it.
    QList<Answer> answers; ///< For a Word all that are allowed, else the usual ones.

    QStringList words() const;
    bool appliesTo(const QString &path) const;
};

const QList<ImportSetting> &importSettings();

/// The type that has this label, among those that users choose from. Throws if there is none.
Type typeLabelled(const QString &label);

enum class FileFormat { Text, Workbook, Parquet, Json };

/// By the suffix.
FileFormat formatOfFile(const QString &path);
QStringList importSuffixes();

} // namespace rowcall
