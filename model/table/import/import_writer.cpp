#include "model/table/import/import_writer.h"

#include "model/data/error_codes.h"
#include "model/data/row_key.h"
#include "model/data/varchar.h"
#include "model/data/wording.h"
#include "model/table/import/table_shaper.h"

#include <QDir>

namespace rowcall {

namespace {

RowSet withTag(const RowSet &page, const Fields &columns, const Value &tag)
{
    RowSet tagged(columns);
    for (qsizetype row = 0; row < page.rowCount(); ++row) {
        Values cells = page.row(row);
        cells.push_back(tag);
        tagged.append(cells);
    }
    return tagged;
}

/// The usual ways to name one file from the working folder.
QStringList spellingsOfPath(const QString &path)
{
    const QString absolute = QDir::cleanPath(QDir::current().absoluteFilePath(path));
    const QString relative = QDir::current().relativeFilePath(absolute);
    QStringList spellings{path, absolute, relative, "./" + relative};
    spellings.removeDuplicates();
    return spellings;
}

} // namespace

ImportWriter::ImportWriter(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                           Transaction &transaction, std::stop_token stop)
    : m_source(source)
    , m_target(target)
    , m_transaction(transaction)
    , m_stop(std::move(stop))
    , m_columns(source.columns)
    , m_table(target, m_columns, warehouse, transaction, m_stop)
{
    if (source.problem)
        source.problem->raise();
    if (!target.fileColumn.isEmpty()) {
        if (columnMeantBy(target.fileColumn, source.columns) >= 0)
            throw Error(Tr::tr("The file has a column %1 of its own. Choose another one for its path.")
                            .arg(target.fileColumn));
        const Field tag = target.columns.value(columnMeantBy(target.fileColumn, target.columns),
                                               {target.fileColumn, Type(Kind::Text)});
        if (tag.type.kind() != Kind::Text)
            throw Error(
                Tr::tr("The column %1 cannot hold the file's path, as it is not text.").arg(tag.name));
        m_columns << tag;
    }
    if (isUpdate() && target.keys.isEmpty())
        throw Error(Tr::tr("Updating needs a key column."), Remedy::ChooseKey);
    for (const QString &key : isUpdate() ? target.keys : QStringList()) {
        m_keys << columnMeantBy(key, m_columns);
        if (m_keys.last() < 0)
            throw Error(Tr::tr("The file has no column %1.").arg(key) + didYouMean(key, namesOf(m_columns)));
    }
}

bool ImportWriter::scansDirectly() const
{
    return m_target.isLocal() && m_target.declared.isEmpty() && !isUpdate() && !m_staysStaged
           && !m_source.directScan().isEmpty();
}

void ImportWriter::write(qint64 rowCount)
{
    if (m_target.columns.isEmpty())
        m_table.create(m_source.guessedColumns);
    else
        TableShaper(m_target, m_transaction, m_stop).adapt(m_columns, m_source.guessedColumns);
    clearOldRows();
    if (!m_target.isLocal() && !isUpdate()) {
        m_table.append(firstRows(rowCount));
        return;
    }
    if (const QString scan = scansDirectly() ? m_source.directScan() : QString(); !scan.isEmpty()) {
        insertFrom(m_target.fileColumn.isEmpty()
                       ? scan
                       : "SELECT *, " + quoteString(m_target.fileTag) + " FROM (" + scan + ')',
                   rowCount);
        return;
    }
    if (!m_staysStaged)
        stage(rowCount);
    const QString staged = m_target.isLocal()
                               ? QString("(FROM %1 LIMIT %2)").arg(m_table.stageName()).arg(rowCount)
                               : m_table.stageName();
    if (isUpdate())
        m_table.updateFrom(staged, m_keys, m_keysWithNulls);
    else
        insertFrom("FROM " + staged, rowCount);
    if (!m_staysStaged)
        m_table.dropStage();
}

void ImportWriter::stageForRepeats()
{
    stage(m_source.rowCount);
    m_staysStaged = true;
}

void ImportWriter::clearOldRows() const
{
    const QString deletion = "DELETE FROM " + m_target.quotedTable();
    if (m_target.columns.isEmpty())
        return;
    if (m_target.fileColumn.isEmpty()) {
        if (m_target.mode == ImportMode::Replace)
            run(deletion);
        return;
    }
    QStringList tags;
    Bindings bindings;
    for (const QString &path : spellingsOfPath(m_target.fileTag)) {
        if (m_target.isLocal()) {
            tags << quoteString(path);
            continue;
        }
        bindings.emplace_back("file" + QString::number(tags.size()), asVarchar(Value::text(path)));
        tags << ':' + bindings.back().first;
    }
    // MySQL would take A.csv for a.csv.
    run(deletion + (m_target.dialect == Dialect::MySql ? " WHERE BINARY " : " WHERE ")
            + m_target.quoted(m_columns.last().name) + " IN (" + tags.join(", ") + ')',
        bindings);
}

RowStream ImportWriter::firstRows(qint64 count) const
{
    return {m_columns, [this, count](const RowSink &sink, const std::stop_token &stop) {
                const Value tag = Value::text(m_target.fileTag);
                m_source.read(
                    count,
                    [&](const RowSet &page) {
                        sink(m_target.fileColumn.isEmpty() ? page : withTag(page, m_columns, tag));
                    },
                    stop);
            }};
}

void ImportWriter::stage(qint64 rowCount)
{
    QSet<QByteArray> keys;
    const auto checkKeys = [&](const RowSet &page) {
        for (qsizetype row = 0; isUpdate() && row < page.rowCount(); ++row) {
            const TextRow cells = toTextRow(page.row(row));
            const qsizetype before = keys.size();
            keys.insert(rowKey(cells, m_keys));
            if (keys.size() == before)
                throw Error(Tr::tr("This has the same key as an earlier row."))
                    .within(m_source.placeOf(before));
            for (const qsizetype key : std::as_const(m_keys)) {
                if (!cells[key])
                    m_keysWithNulls.insert(key);
            }
        }
    };
    const RowStream rows{m_columns, [&](const RowSink &sink, const std::stop_token &stop) {
                             firstRows(rowCount).read(
                                 [&](const RowSet &page) {
                                     checkKeys(page);
                                     sink(page);
                                 },
                                 stop);
                         }};
    m_table.stage(rows);
}

void ImportWriter::insertFrom(const QString &query, qint64 rowCount) const
{
    if (run("INSERT INTO " + m_target.quotedTable() + " (" + m_table.nameList() + ") " + query).changedRows
        != rowCount)
        throw Error(Tr::tr("The file changed while it was read."));
}

} // namespace rowcall
