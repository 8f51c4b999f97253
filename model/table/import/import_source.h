#pragma once

#include "model/table/row_stream.h"
#include "model/table/spellings.h"
#include "model/warehouse/warehouse.h"

#include <QHash>

namespace rowcall {

/// How to read a file. What is left open is worked out from the file, or else asked about.
struct ImportOptions
{
    QString sheet;
    QString encoding;
    char separator = 0;
    std::optional<int> headerRow; ///< The line that has the column names; 0 if none has.
    char decimalMark = 0;
    DateOrder dateOrder = DateOrder::Unknown;
    QHash<QString, Type> types; ///< By column, for a new table.
};

/// A file that has been looked through, and gives its rows exactly as they would be stored.
class ImportSource
{
public:
    virtual ~ImportSource() = default;

    /// Throws for a value that does not fit its column, naming its place.
    virtual void read(qint64 maxRows, const RowSink &sink, const std::stop_token &stop) const = 0;
    /// "Line 3", for the row with this index.
    virtual QString placeOf(qint64 row) const = 0;
    /// A relation with the same rows that DuckDB reads by itself, which is quicker; nothing if there is none.
    virtual QString directScan() const { return {}; }

    Fields columns;
    qint64 rowCount = 0;
    QStringList sheets;
    ImportOptions settled; ///< The options, with what was worked out.
    /// What is ambiguous or wrong. If there is any, there is nothing to read.
    std::optional<Error> problem;
};

QStringList importSuffixes();

/// `target` has the columns of the table that the rows are for, or none for a new table. Throws only if the
/// file cannot be read at all.
std::shared_ptr<const ImportSource> openImport(const QString &path, const ImportOptions &options,
                                               const Fields &target, Warehouse &local,
                                               const std::stop_token &stop = {});

/// The target's column for each of a file's names, whatever their letter case and spacing. Throws for a name
/// that has none.
Fields matchColumns(const QStringList &names, const Fields &target);

/// `path` for DuckDB's file readers, which would otherwise take * ? [ for wildcards.
QString literalFilePattern(const QString &path);

} // namespace rowcall
