#include "model/table/export/exporter.h"

#include "model/data/json.h"
#include "model/table/delimited_text.h"
#include "model/table/export/xlsx_writer.h"
#include "model/table/row_staging.h"
#include "model/table/spreadsheet_text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTemporaryDir>

namespace rowcall {
namespace {

constexpr qint64 copyChunkBytes = 1 << 20;

void writeOrThrow(QFileDevice &file, const QByteArray &bytes)
{
    if (file.write(bytes) != bytes.size() || !file.flush())
        throw Error(file.errorString());
}

void appendCsvRow(QByteArray &text, const Values &cells)
{
    for (const Value &cell : cells) {
        const bool isGuarded = !cell.isNull() && cell.kind() == Kind::Text && looksLikeFormula(cell.bytes());
        appendDelimited(text, isGuarded ? '\'' + toText(cell) : toCellText(cell), ',');
        text += &cell == &cells.back() ? '\n' : ',';
    }
}

/// Gives what has to go in front of the file.
QByteArray writeCsv(const RowStream &rows, QFile &file, const std::stop_token &stop)
{
    bool isAscii = true;
    const auto write = [&](const QByteArray &text) {
        isAscii = isAscii && std::ranges::none_of(text, [](char byte) { return quint8(byte) > 127; });
        writeOrThrow(file, text);
    };
    Values names;
    for (const Field &column : rows.columns)
        names.push_back(Value::text(column.name));
    QByteArray header;
    appendCsvRow(header, names);
    write(header);
    rows.read(
        [&](const RowSet &page) {
            QByteArray text;
            for (qsizetype row = 0; row < page.rowCount(); ++row)
                appendCsvRow(text, page.row(row));
            write(text);
        },
        stop);
    // Excel reads UTF-8 only after this mark, which other programs are better off without.
    return isAscii ? "" : "\xEF\xBB\xBF";
}

void writeJson(const RowStream &rows, QFile &file, const std::stop_token &stop)
{
    bool isFirst = true;
    writeOrThrow(file, "[");
    rows.read(
        [&](const RowSet &page) {
            QByteArray text;
            for (qsizetype row = 0; row < page.rowCount(); ++row) {
                text += std::exchange(isFirst, false) ? "" : ",\n ";
                appendJson(text, page.record(row));
            }
            writeOrThrow(file, text);
        },
        stop);
    writeOrThrow(file, "]\n");
}

void writeParquet(const RowStream &rows, const QString &path, Warehouse &local, const std::stop_token &stop)
{
    const std::unique_ptr<Session> session = local.openSession();
    qint64 widestRow = 1;
    const auto readMeasuring = [&](const RowSink &sink, const std::stop_token &readStop) {
        rows.read(
            [&](const RowSet &page) {
                widestRow = std::max(widestRow, page.byteSize() / std::max<qint64>(page.rowCount(), 1));
                sink(page);
            },
            readStop);
    };
    stageRows(*session, "rowcall_export", {rows.columns, readMeasuring}, stop);
    // DuckDB would write 128-bit integers as doubles.
    QStringList items;
    for (const Field &column : rows.columns) {
        const QString name = quoteName(column.name);
        QString type = column.type.sqlName();
        if (type.contains("HUGEINT")) {
            const QString decimal =
                QString(type).replace(QRegularExpression("\\bU?HUGEINT\\b"), "DECIMAL(38,0)");
            const QString misfits = QString("FROM rowcall_export WHERE %1::VARCHAR <> coalesce(TRY_CAST(%1 "
                                            "AS %2)::VARCHAR, '') LIMIT 1")
                                        .arg(name, decimal);
            type = session->query(misfits, {}, stop).rows.rowCount() == 0 ? decimal : "VARCHAR";
        }
        items << name + "::" + type + " AS " + name;
    }
    // A row group is held in memory several times over.
    constexpr qint64 bytesPerGroup = 32'000'000;
    constexpr qint64 usualRowsPerGroup = 122'880;
    const qint64 rowsPerGroup = std::clamp<qint64>(bytesPerGroup / widestRow, 1, usualRowsPerGroup);
    session->query("COPY (SELECT " + items.join(", ") + " FROM rowcall_export) TO " + quoteString(path)
                       + " (FORMAT parquet, ROW_GROUP_SIZE " + QString::number(rowsPerGroup) + ')',
                   {}, stop);
}

void putInPlace(const QByteArray &prefix, const QString &draftPath, const QString &path)
{
    QFile draft(draftPath);
    QSaveFile file(path);
    if (!draft.open(QIODevice::ReadOnly) || !file.open(QIODevice::WriteOnly))
        throw Error(draft.isOpen() ? file.errorString() : draft.errorString());
    writeOrThrow(file, prefix);
    while (!draft.atEnd())
        writeOrThrow(file, draft.read(copyChunkBytes));
    if (!file.commit())
        throw Error(file.errorString());
}

} // namespace

qint64 exportRows(const RowStream &rows, const QString &path, Warehouse &local, const std::stop_token &stop)
{
    return exportSheets({ExportSheet{rows}}, path, local, stop);
}

qint64 exportSheets(QList<ExportSheet> sheets, const QString &path, Warehouse &local,
                    const std::stop_token &stop)
{
    qint64 count = 0;
    for (ExportSheet &sheet : sheets) {
        sheet.rows.read = [&count, read = sheet.rows.read](const RowSink &sink,
                                                           const std::stop_token &token) {
            read(
                [&](const RowSet &page) {
                    if (token.stop_requested())
                        throw Error(Tr::tr("The export was stopped."));
                    count += page.rowCount();
                    sink(page);
                },
                token);
        };
    }
    try {
        checkExportFormat(path, sheets.size());
        const RowStream &rows = sheets.first().rows;
        const QString suffix = QFileInfo(path).suffix().toLower();
        const QTemporaryDir folder;
        QFile draft(folder.filePath("draft"));
        if (!folder.isValid() || !draft.open(QIODevice::WriteOnly))
            throw Error(draft.errorString());
        QByteArray prefix;
        if (suffix == "csv")
            prefix = writeCsv(rows, draft, stop);
        else if (suffix == "json")
            writeJson(rows, draft, stop);
        else if (suffix == "xlsx")
            writeXlsx(sheets, draft.fileName(), stop);
        else
            writeParquet(rows, draft.fileName(), local, stop);
        putInPlace(prefix, draft.fileName(), path);
    } catch (const Error &error) {
        error.raiseWithin(Tr::tr("%1 was not written").arg(path));
    }
    return count;
}

} // namespace rowcall
