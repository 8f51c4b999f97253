#include "model/table/import/importer.h"

#include "model/data/error_codes.h"
#include "model/table/row_staging.h"
#include "model/warehouse/new_table.h"

namespace rowcall {
namespace {

constexpr auto importStage = "rowcall_import";

class Importer
{
public:
    Importer(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
             std::stop_token stop)
        : m_source(source)
        , m_target(target)
        , m_session(warehouse.openSession())
        , m_stop(std::move(stop))
    {
        for (const Field &column : source.columns)
            m_names << quoteName(column.name);
        if (isUpdate()) {
            if (target.keys.isEmpty())
                throw Error(Tr::tr("Updating needs a key column."), Remedy::ChooseKey);
            for (const Field &key : matchColumns(target.keys, source.columns))
                m_keys << quoteName(key.name);
        }
    }

    void run()
    {
        // Whatever DuckDB dislikes about a file is found again, and better worded, by Rowcall's own reading.
        if (const QString scan = m_source.directScan();
            !scan.isEmpty() && !isUpdate() && !tryWriting(scan, m_source.rowCount, true))
            return;
        stageRows(*m_session, importStage,
                  {m_source.columns,
                   [this](const RowSink &sink, const std::stop_token &stop) {
                       m_source.read(std::numeric_limits<qint64>::max(), sink, stop);
                   }},
                  m_stop);
        if (isUpdate())
            refuseRepeatedKeys();
        if (const std::optional<Error> error =
                tryWriting(firstRows(m_source.rowCount), m_source.rowCount, true))
            throw located(*error);
    }

private:
    bool isUpdate() const { return m_target.mode == ImportMode::Update && !m_target.columns.isEmpty(); }
    static QString firstRows(qint64 count)
    {
        return QString("(FROM temp.%1 LIMIT %2)").arg(importStage).arg(count);
    }
    SqlResult query(const QString &sql) { return m_session->query(sql, {}, m_stop); }

    void refuseRepeatedKeys()
    {
        const RowSet repeats =
            query(
                QString(
                    "SELECT place FROM (SELECT row_number() OVER () - 1 AS place, (%1) AS key FROM temp.%2) "
                    "QUALIFY row_number() OVER (PARTITION BY key ORDER BY place) = 2 ORDER BY place LIMIT 1")
                    .arg(m_keys.join(", "), importStage))
                .rows;
        if (repeats.rowCount() > 0)
            throw Error(Tr::tr("%1 has the same key as an earlier one.")
                            .arg(m_source.placeOf(qint64(repeats.cell(0, 0).count()))));
    }

    void write(const QString &relation, qint64 expectedRows)
    {
        const QString table = m_target.table.quoted();
        const QString incoming = relation + " AS incoming(" + m_names.join(", ") + ')';
        QString insert = "INSERT INTO " + table + " (" + m_names.join(", ") + ") SELECT * FROM " + incoming;
        if (m_target.columns.isEmpty())
            createTable(*m_session, m_target.table, m_source.columns);
        else if (m_target.mode == ImportMode::Replace)
            query("DELETE FROM " + table);
        if (!isUpdate()) {
            if (query(insert).changedRows != expectedRows)
                throw Error(Tr::tr("The file changed while it was read."));
            return;
        }
        QStringList matches;
        QStringList assignments;
        for (const QString &name : std::as_const(m_names)) {
            if (m_keys.contains(name))
                matches << "stored." + name + " IS NOT DISTINCT FROM incoming." + name;
            else
                assignments << name + " = incoming." + name;
        }
        if (!assignments.isEmpty())
            query("UPDATE " + table + " AS stored SET " + assignments.join(", ") + " FROM " + incoming
                  + " WHERE " + matches.join(" AND "));
        query(insert + " ANTI JOIN " + table + " AS stored ON " + matches.join(" AND "));
    }

    std::optional<Error> tryWriting(const QString &relation, qint64 expectedRows, bool commits)
    {
        std::optional<Error> failure;
        try {
            if (commits) {
                m_session->transact([&] { write(relation, expectedRows); }, m_stop);
            } else {
                query("BEGIN");
                write(relation, expectedRows);
            }
        } catch (const Error &error) {
            if (m_stop.stop_requested())
                throw Error(Tr::tr("The import was stopped."));
            failure = error;
        }
        if (m_session->isInTransaction())
            m_session->query("ROLLBACK");
        return failure;
    }

    /// Finds the first row that the table refuses, by halving.
    Error located(Error error)
    {
        qint64 accepted = 0;
        qint64 refused = m_source.rowCount;
        if (error.code() != ErrorCode::Constraint || tryWriting(firstRows(0), 0, false))
            return error;
        while (refused - accepted > 1) {
            const qint64 middle = (accepted + refused) / 2;
            const std::optional<Error> failure = tryWriting(firstRows(middle), middle, false);
            (failure ? refused : accepted) = middle;
            error = failure.value_or(error);
        }
        return error.within(m_source.placeOf(refused - 1));
    }

    const ImportSource &m_source;
    const ImportTarget &m_target;
    std::unique_ptr<Session> m_session;
    std::stop_token m_stop;
    QStringList m_names;
    QStringList m_keys;
};

} // namespace

ImportTarget ImportTarget::named(const QString &name, Warehouse &warehouse)
{
    const Catalog catalog = warehouse.catalog({});
    ImportTarget target{catalog.resolve(parseName(name))};
    if (const std::optional<CatalogEntry> existing = catalog.find(parseName(name))) {
        if (existing->isView)
            throw Error(Tr::tr("%1 is a view, which has no rows of its own.").arg(name));
        target.columns = warehouse.openSession()->columnsOf(target.table.quoted());
    }
    return target;
}

void importRows(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                const std::stop_token &stop)
{
    if (source.problem)
        source.problem->raise();
    Importer(source, target, warehouse, stop).run();
}

} // namespace rowcall
