#pragma once

#include "model/table/row_stream.h"

#include <QMap>

namespace rowcall {

/// One of the ways in which a workbook can show a column. A free format code is not offered, since Excel
/// calls a file with a faulty one damaged.
struct ColumnFormat
{
    QString word; ///< As in job files.
    QString label;
    QByteArray code;
    bool isForDates = false;
    int places = 0;

    static const QList<ColumnFormat> &all();
    /// Null if there is none.
    static const ColumnFormat *named(const QString &word);
};

/// Rows to write, and how a workbook shows them. Other formats take only the rows.
struct ExportSheet
{
    RowStream rows;
    /// What a sheet's name cannot hold is replaced or cut.
    QString name;
    QString title;
    /// A ColumnFormat's word for a column's name.
    QMap<QString, QString> formats;
    /// The columns that a last row sums.
    QStringList totals;
};

/// Throws unless the suffix of `path` names a format that holds this many sheets.
void checkExportFormat(const QString &path, qsizetype sheetCount);

} // namespace rowcall
