#include "model/table/import/importer.h"

#include "model/data/error_codes.h"
#include "model/data/wording.h"
#include "model/table/import/import_writer.h"
#include "model/table/import/table_shaper.h"
#include "model/warehouse/session_transaction.h"

namespace rowcall {

namespace {

/// More places than these are a float's noise, for which no column is widened unasked.
constexpr int mostGuessedPlaces = 9;
/// Each try sends its rows again.
constexpr qint64 mostRowsToSearchOnServer = 20'000;

class ResultSource final : public ImportSource
{
public:
    explicit ResultSource(RowSet rows)
        : m_rows(std::move(rows))
    {
        columns = m_rows.columns();
        rowCount = m_rows.rowCount();
    }

    // A new table refuses no row, so nobody asks for only the first ones.
    void read(qint64, const RowSink &sink, const std::stop_token &) const override { sink(m_rows); }
    QString placeOf(qint64 row) const override { return Tr::tr("Row %1").arg(grouped(row + 1)); }

private:
    RowSet m_rows;
};

class Importer
{
public:
    Importer(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
             std::stop_token stop)
        : m_source(source)
        , m_isLocal(target.isLocal())
        , m_transaction(warehouse)
        , m_writer(source, target, warehouse, m_transaction, stop)
        , m_stop(std::move(stop))
    {
    }

    void run()
    {
        // Whatever DuckDB dislikes about a file is found again, and better worded, by Rowcall's own reading.
        if (m_writer.scansDirectly() && !failureOf(m_source.rowCount, true))
            return;
        if (m_isLocal)
            m_writer.stageForRepeats();
        try {
            if (const std::optional<ImportProblem> failure = failureOf(m_source.rowCount, true))
                throw located(*failure);
        } catch (const Error &) {
            m_writer.dropCreatedTable();
            throw;
        }
    }

private:
    /// Thrown to roll a try back.
    class TryEnded : public ErrorOf<TryEnded>
    {
    public:
        using ErrorOf::ErrorOf;
    };

    std::optional<ImportProblem> failureOf(qint64 rowCount, bool commits)
    {
        try {
            m_transaction.session().transact(
                [&] {
                    m_writer.write(rowCount);
                    if (!commits)
                        throw TryEnded(QString());
                },
                m_stop);
        } catch (const TryEnded &) {
            return std::nullopt;
        } catch (const Error &error) {
            if (m_stop.stop_requested())
                throw importStopped();
            return ImportProblem::of(error);
        }
        return std::nullopt;
    }

    /// Finds the first row that the table refuses, by halving.
    ImportProblem located(ImportProblem error)
    {
        qint64 accepted = 0;
        qint64 refused = m_source.rowCount;
        if (error.code() != ErrorCode::Constraint || (!m_isLocal && refused > mostRowsToSearchOnServer)
            || failureOf(0, false))
            return error;
        while (refused - accepted > 1) {
            const qint64 middle = (accepted + refused) / 2;
            const std::optional<ImportProblem> failure = failureOf(middle, false);
            (failure ? refused : accepted) = middle;
            error = failure.value_or(error);
        }
        return {error.within(m_source.placeOf(refused - 1)), {}};
    }

    const ImportSource &m_source;
    bool m_isLocal;
    SessionTransaction m_transaction;
    ImportWriter m_writer;
    std::stop_token m_stop;
};

} // namespace

std::shared_ptr<const ImportSource> openImportFor(const ImportTarget &target, Transaction &transaction,
                                                  const QString &path, const ImportOptions &options,
                                                  Warehouse &local, const std::stop_token &stop)
{
    Fields columns = target.columns;
    if (const qsizetype tag = columnMeantBy(target.fileColumn, columns);
        tag >= 0 && !target.fileColumn.isEmpty())
        columns.removeAt(tag);
    std::shared_ptr<ImportSource> source = openImport(path, options, columns, local, stop);
    if (source->problem)
        return source;
    const TableShaper shaper(target, transaction, stop);
    QList<ImportNotice> notices;
    for (const Field &wider : std::as_const(source->widerColumns)) {
        Field &stored = columns[indexOf(columns, wider.name)];
        if (options.widensColumns
            || (wider.type.scale() <= mostGuessedPlaces && shaper.hasGuessedType(stored))) {
            notices.append({Tr::tr("The table's column %1 is widened from %2 to %3.")
                                .arg(stored.name, stored.type.label(), wider.type.label())});
            stored = wider;
        }
    }
    if (!notices.isEmpty())
        source = openImport(path, options, columns, local, stop);
    source->notices << notices;
    return source;
}

void importRows(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                const std::stop_token &stop)
{
    Importer(source, target, warehouse, stop).run();
}

TableName saveAsTable(const RowSet &rows, const QString &name, Warehouse &warehouse,
                      const std::stop_token &stop)
{
    const ImportTarget target = ImportTarget::named(name, warehouse, stop);
    if (!target.columns.isEmpty())
        throw Error(Tr::tr("%1 exists already.").arg(target.table.brief()));
    importRows(ResultSource(rows), target, warehouse, stop);
    return target.table;
}

} // namespace rowcall
