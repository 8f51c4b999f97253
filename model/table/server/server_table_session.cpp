#include "model/table/server/server_table_session.h"

#include "model/data/json.h"
#include "model/data/number.h"
#include "model/table/fitted_rows.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QtEndian>

namespace rowcall {
namespace {

constexpr int placeOffsetBits = 16;

} // namespace

ServerTableSession::ServerTableSession(ServerWarehouse &warehouse, const TableName &name,
                                       std::stop_token stop)
    : m_stop(std::move(stop))
    , m_dialect(warehouse.dialect())
    , m_entry(existingTable(warehouse, name, m_stop))
    , m_session(warehouse)
    , m_traits(m_session.connection(m_stop).traits())
    , m_quotedName(m_traits.names.quoted(m_entry.name.parts()))
{
}

QString ServerTableSession::readOnlyReason() const
{
    if (m_dialect == Dialect::Spark)
        return Tr::tr("Spark tables are read-only here. Change them with SQL.");
    if (m_entry.isView)
        return viewsAreReadOnly();
    if (!m_traits.hasTransactions)
        return Tr::tr("This database has no transactions, so edits could not be saved all or nothing.");
    if (m_entry.key.isEmpty() && !m_entry.hasRowPlaces)
        return Tr::tr("The table has no primary key, so its rows cannot be told apart safely. Add one to "
                      "edit it here.");
    return {};
}

qsizetype ServerTableSession::columnCalled(const QString &name) const
{
    const auto found = std::ranges::find(m_entry.columns, name, &CatalogColumn::name);
    return found == m_entry.columns.end() ? -1 : found - m_entry.columns.begin();
}

QString ServerTableSession::shownValueOf(qsizetype column) const
{
    const QString type = m_entry.columns.at(column).typeName.toLower();
    QString name = nameOf(column);
    if (m_traits.isPostgres
        && (type.startsWith("timestamptz")
            || (type.startsWith("timestamp") && type.endsWith("with time zone"))))
        return name + " AT TIME ZONE 'UTC'";
    if (m_dialect == Dialect::MySql && type.startsWith("timestamp"))
        return "convert_tz(" + name + ", @@time_zone, '+00:00')";
    if (m_dialect == Dialect::Spark && type == "timestamp")
        return "convert_timezone('UTC', " + name + ')';
    return name;
}

QString ServerTableSession::selectAll(bool withPlaces) const
{
    return (withPlaces && usesPlaces() ? "SELECT *, ctid FROM " : "SELECT * FROM ") + m_quotedName;
}

SqlResult ServerTableSession::run(const SaveStep &step, const Extent &extent)
{
    return m_session.run(Script(step.sql, m_dialect).statements().first(), step.bindings, extent, m_stop);
}

SqlResult ServerTableSession::select(const TableQuery &query, const Extent &extent, bool withPlaces)
{
    QString sql = selectAll(withPlaces);
    QStringList tests;
    for (qsizetype column = 0; column < columnCount() && !query.filter.isEmpty(); ++column)
        tests << QString("LOWER(CAST(%1 AS %2)) LIKE LOWER(:text) ESCAPE '!'")
                     .arg(shownValueOf(column), m_traits.textType);
    if (!tests.isEmpty())
        sql += " WHERE " + tests.join(" OR ");

    QStringList order;
    if (const qsizetype column = columnCalled(query.sortColumn); column >= 0) {
        order << "CASE WHEN " + nameOf(column) + " IS NULL THEN 1 ELSE 0 END"
              << nameOf(column) + (query.sortOrder == Qt::AscendingOrder ? " ASC" : " DESC");
    }
    for (const QString &name : std::as_const(m_entry.key)) {
        if (name != query.sortColumn)
            order << m_traits.names.quoted({name});
    }
    if (!order.isEmpty())
        sql += " ORDER BY " + order.join(", ");
    // A driver may fetch the whole result before it hands over the first row.
    if (m_traits.hasLimitAndLocks && !extent.continues)
        sql += " LIMIT " + QString::number(extent.rows + 1);
    static const QRegularExpression wildcard("([!%_])");
    return run({sql, {{"text", Value::text('%' + QString(query.filter).replace(wildcard, "!\\1") + '%')}}},
               extent);
}

qint64 ServerTableSession::idOf(Values &cells) const
{
    if (usesPlaces()) {
        const QByteArrayList place = cells.back().bytes().sliced(1).chopped(1).split(',');
        cells.pop_back();
        return place.first().toLongLong() << placeOffsetBits | place.last().toLongLong();
    }
    TextRow key;
    for (const QString &name : m_entry.key)
        key << toCellText(cells.at(columnCalled(name)));
    return qFromBigEndian<qint64>(
               QCryptographicHash::hash(toJson(toTextList(key)), QCryptographicHash::Sha1).constData())
           & std::numeric_limits<qint64>::max();
}

QString ServerTableSession::bindCell(SaveStep &step, const TableEdits &edits, int column,
                                     const CellText &text) const
{
    // An untyped NULL fits any column.
    const Value value = text ? cellValue(edits.columns[column], text) : Value();
    const bool isNumber = text && edits.columns[column].type.kind() == Kind::Mixed;
    refuseRounding(isNumber ? parseExactNumber(text->toUtf8()).value_or(value) : value,
                   m_entry.columns.at(column));
    step.bindings.emplace_back('v' + QString::number(step.bindings.size()), value);
    return ':' + step.bindings.back().first;
}

SaveStep ServerTableSession::forRow(SaveStep step, qint64 id, const TextRow &original,
                                    const TableEdits &edits) const
{
    QStringList tests;
    if (usesPlaces()) {
        tests << "ctid = :place";
        step.bindings.emplace_back(
            "place", Value::text(QString("(%1,%2)").arg(id >> placeOffsetBits).arg(id & 0xffff)));
    }
    for (const QString &name : m_entry.key) {
        const auto column = int(columnCalled(name));
        tests << nameOf(column) + " = " + bindCell(step, edits, column, original.at(column));
    }
    step.sql += " WHERE " + tests.join(" AND ");
    return step;
}

QList<SaveStep> ServerTableSession::plan(const TableEdits &edits) const
{
    if (edits.columns.size() != columnCount())
        throw columnsChangedElsewhere();
    QList<SaveStep> deletions;
    QList<SaveStep> steps;
    for (const auto [id, row] : edits.changed.asKeyValueRange()) {
        SaveStep step{.row = row.original};
        QStringList assignments;
        for (const auto [column, text] : (row.deleted ? EditedCells() : row.cells).asKeyValueRange())
            assignments << nameOf(column) + " = " + bindCell(step, edits, column, text);
        step.sql = row.deleted ? "DELETE FROM " + m_quotedName
                               : "UPDATE " + m_quotedName + " SET " + assignments.join(", ");
        (row.deleted ? deletions : steps) << forRow(step, id, row.original, edits);
    }
    for (const EditedCells &row : edits.added) {
        SaveStep &step = steps.emplace_back(SaveStep{.row = row.values()});
        QStringList names;
        QStringList markers;
        for (const auto [column, text] : row.asKeyValueRange()) {
            // These are the server's to fill in, as in a duplicated row.
            if (const CatalogColumn &stored = m_entry.columns.at(column);
                stored.isGenerated || (!text && m_entry.key.contains(stored.name)))
                continue;
            names << nameOf(column);
            markers << bindCell(step, edits, column, text);
        }
        step.sql = "INSERT INTO " + m_quotedName
                   + (names.isEmpty() && m_dialect != Dialect::MySql
                          ? " DEFAULT VALUES"
                          : " (" + names.join(", ") + ") VALUES (" + markers.join(", ") + ')');
    }
    return deletions + steps;
}

RowLocations ServerTableSession::locate(const TableEdits &edits)
{
    if (!readOnlyReason().isEmpty())
        throw Error(readOnlyReason());
    if (namesOf(run({selectAll(false) + " WHERE 1 = 0"}).rows.columns()) != namesOf(edits.storedColumns()))
        throw columnsChangedElsewhere();
    const auto visitRows = [this](const RowSet &rows, const RowLocations::Visitor &visit) {
        for (qsizetype row = 0; row < rows.rowCount(); ++row) {
            Values cells = rows.row(row);
            const qint64 id = idOf(cells);
            visit(id, toTextRow(cells));
        }
    };
    const QString lock = m_traits.hasLimitAndLocks ? " FOR UPDATE" : "";
    RowLocations rows{.lost = edits.changed};
    for (const auto [id, row] : edits.changed.asKeyValueRange()) {
        SaveStep step = forRow({selectAll(true)}, id, row.original, edits);
        step.sql += lock;
        visitRows(run(step).rows,
                  [&rows, id = id](qint64, const TextRow &present) { rows.compare(id, present); });
    }
    // Any update moves a row, even one that changes nothing, and so does VACUUM FULL.
    if (usesPlaces())
        rows.seekByValue(
            [&](const RowLocations::Visitor &visit) { visitRows(run({selectAll(true)}).rows, visit); });
    return rows;
}

void ServerTableSession::save(const TableEdits &edits)
{
    ServerConnection &server = m_session.connection(m_stop);
    server.begin(ServerConnection::Access::ReadWrite, m_stop);
    auto rollBack = qScopeGuard([&server] { server.rollBack(); });
    const RowLocations rows = locate(edits);
    rows.refuseLost();
    TableEdits located = edits;
    located.changed = rows.found;
    for (const SaveStep &step : plan(located)) {
        try {
            // A trigger may send an inserted row elsewhere, and then none is counted. Nor does MySQL count a
            // row that had the new values already.
            const bool mayCountNone = step.sql.startsWith("INSERT")
                                      || (m_dialect == Dialect::MySql && step.sql.startsWith("UPDATE"));
            const qint64 changedRows = run(step).changedRows.value_or(1);
            if (changedRows > 1 || (changedRows == 0 && !mayCountNone))
                throw Error(
                    Tr::tr("An edit of one row would have changed %Ln row(s).", nullptr, changedRows));
        } catch (const Error &error) {
            error.raiseWithin(Tr::tr("In the row (%1)").arg(describeRow(step.row)));
        }
    }
    server.commit(m_stop);
    rollBack.dismiss();
}

void ServerTableSession::append(const RowStream &rows)
{
    ServerConnection &server = m_session.connection(m_stop);
    const ServerStatement everyColumn{
        Script(selectAll(false) + " WHERE 1 = 0", m_dialect).statements().first()};
    const RowStream fitted = fittedTo(server.describe(everyColumn, m_stop), rows);
    const auto checked = [this](const RowSet &page) {
        refuseRounding(page, m_entry.columns);
        return page;
    };
    if (m_dialect == Dialect::Spark) {
        // It has no transactions, so all rows go in one statement.
        RowSet all(fitted.columns);
        fitted.read(
            [&](const RowSet &page) {
                all.append(checked(page));
                checkOutputLimits(all);
            },
            m_stop);
        m_session.append(m_entry.name, all, m_stop);
        return;
    }
    if (!m_traits.hasTransactions)
        throw Error(Tr::tr("This database has no transactions, so rows could not be added all or nothing."));
    server.begin(ServerConnection::Access::ReadWrite, m_stop);
    auto rollBack = qScopeGuard([&server] { server.rollBack(); });
    fitted.read([&](const RowSet &page) { m_session.append(m_entry.name, checked(page), m_stop); }, m_stop);
    server.commit(m_stop);
    rollBack.dismiss();
}

} // namespace rowcall
