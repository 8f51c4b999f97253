#pragma once

#include "model/table/import/import_notice.h"
#include "model/table/import/import_options.h"
#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// A file that has been looked through, and gives its rows exactly as they would be stored.
class ImportSource
{
public:
    virtual ~ImportSource() = default;

    /// Throws for a value that does not fit its column, naming its place.
    virtual void read(qint64 maxRows, const RowSink &sink, const std::stop_token &stop) const = 0;
    /// "Line 3", for the row with this index.
    virtual QString placeOf(qint64 row) const = 0;
    /// A query for the same rows that DuckDB answers by itself, which is quicker; nothing if there is none.
    virtual QString directScan() const { return {}; }

    /// Some lines as they stand in the file, with their numbers, for deciding about a problem in `line`.
    virtual RowSet linesAround(qint64 /*line*/) const { return {}; }

    /// Under the table's names. Where the table lacks one, or has another type, it has to change.
    Fields columns;
    QStringList guessedColumns;   ///< Those whose type was chosen from their values.
    Fields widerColumns;          ///< The table's that are too narrow, each with a type that would do.
    bool isForOtherTable = false; ///< Whether the table lacks most of the file's columns.
    qint64 rowCount = 0;
    QStringList sheets;
    ImportOptions settled; ///< The options, with what was worked out.
    QList<ImportNotice> notices;
    /// What is ambiguous or wrong. If there is any, there is nothing to read.
    std::optional<ImportProblem> problem;

protected:
    /// One of the file's columns, and the table's for it if there is one.
    struct Match
    {
        qsizetype position = 0;
        std::optional<Field> stored;
    };

    /// The columns to import, as the options say. Throws if they do not say what to do with a new one.
    QList<Match> matchColumns(const QStringList &names, const Fields &target);
    /// Notes in widerColumns if `stored` lacks digits before or after the point.
    void checkRoom(const Field &stored, int wholeDigits, int places);
    /// For a value that does not fit `column`.
    [[noreturn]] void raiseMisfit(const Error &error, const QString &place, const QString &column) const;
};

/// `target` has the columns of the table that the rows are for, or none for a new table. Throws only if the
/// file cannot be read at all.
std::shared_ptr<ImportSource> openImport(const QString &path, const ImportOptions &options,
                                         const Fields &target, Warehouse &local,
                                         const std::stop_token &stop = {});

/// The place of the column that `name` means, whatever its letter case and spacing, or -1.
qsizetype columnMeantBy(const QString &name, const Fields &columns);

/// `path` for DuckDB's file readers, which would otherwise take * ? [ for wildcards.
QString literalFilePattern(const QString &path);

Error importStopped();

} // namespace rowcall
