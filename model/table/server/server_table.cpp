#include "model/table/server/server_table.h"

#include "model/data/json.h"
#include "model/data/number.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QtEndian>

namespace rowcall {
namespace {

constexpr int placeOffsetBits = 16;

/// A number that no type of Rowcall's stands for is checked against the column's own.
void refuseRounding(const QString &text, const CatalogColumn &column)
{
    static const QRegularExpression declared(R"(\((\d+),(\d+)\))");
    const QRegularExpressionMatch match = declared.match(column.typeName);
    const int scale = match.captured(2).toInt();
    const std::optional<Value> number = parseExactNumber(text.toUtf8());
    if (match.hasMatch() && number && scale < number->type().scale()
        && !fitNumber(*number, Type(Kind::Decimal, Type::maxDigits, scale)))
        throw Error(
            Tr::tr("Column %1: “%2” does not fit the type %3.").arg(column.name, text, column.typeName));
}

} // namespace

ServerTable::ServerTable(ServerWarehouse &warehouse, const TableName &name, std::stop_token stop)
    : m_stop(std::move(stop))
    , m_dialect(warehouse.dialect())
    , m_entry(existingTable(warehouse, name, m_stop))
    , m_session(warehouse)
    , m_traits(m_session.connection(m_stop).traits())
    , m_quotedName(m_traits.names.quoted(m_entry.name.parts()))
{
}

QString ServerTable::readOnlyReason() const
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

qsizetype ServerTable::columnCalled(const QString &name) const
{
    const auto found = std::ranges::find(m_entry.columns, name, &CatalogColumn::name);
    return found == m_entry.columns.end() ? -1 : found - m_entry.columns.begin();
}

QString ServerTable::selectAll(bool withPlaces) const
{
    return (withPlaces && usesPlaces() ? "SELECT *, ctid FROM " : "SELECT * FROM ") + m_quotedName;
}

SqlResult ServerTable::run(const SaveStep &step, const Extent &extent)
{
    return m_session.run(Script(step.sql, m_dialect).statements().first(), step.bindings, extent, m_stop);
}

SqlResult ServerTable::select(const TableQuery &query, const Extent &extent, bool withPlaces)
{
    QString sql = selectAll(withPlaces);
    QStringList tests;
    for (qsizetype column = 0; column < columnCount() && !query.filter.isEmpty(); ++column)
        tests << QString("LOWER(CAST(%1 AS %2)) LIKE LOWER(:text) ESCAPE '!'")
                     .arg(nameOf(column), m_traits.textType);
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

qint64 ServerTable::idOf(Values &cells) const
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

QString ServerTable::bindCell(SaveStep &step, const TableEdits &edits, int column, const CellText &text) const
{
    if (text && edits.columns[column].type.kind() == Kind::Mixed)
        refuseRounding(*text, m_entry.columns.at(column));
    // An untyped NULL fits any column.
    step.bindings.emplace_back('v' + QString::number(step.bindings.size()),
                               text ? cellValue(edits.columns[column], text) : Value());
    return ':' + step.bindings.back().first;
}

SaveStep ServerTable::forRow(SaveStep step, qint64 id, const TextRow &original, const TableEdits &edits) const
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

QList<SaveStep> ServerTable::plan(const TableEdits &edits) const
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
                   + (names.isEmpty() ? " DEFAULT VALUES"
                                      : " (" + names.join(", ") + ") VALUES (" + markers.join(", ") + ')');
    }
    return deletions + steps;
}

Whereabouts ServerTable::locate(const TableEdits &edits)
{
    if (!readOnlyReason().isEmpty())
        throw Error(readOnlyReason());
    if (namesOf(run({selectAll(false) + " WHERE 1 = 0"}).rows.columns()) != namesOf(edits.storedColumns()))
        throw columnsChangedElsewhere();
    const auto visitRows = [this](const RowSet &rows, const Whereabouts::Visitor &visit) {
        for (qsizetype row = 0; row < rows.rowCount(); ++row) {
            Values cells = rows.row(row);
            const qint64 id = idOf(cells);
            visit(id, toTextRow(cells));
        }
    };
    const QString lock = m_traits.hasLimitAndLocks ? " FOR UPDATE" : "";
    Whereabouts rows{.lost = edits.changed};
    for (const auto [id, row] : edits.changed.asKeyValueRange()) {
        SaveStep step = forRow({selectAll(true)}, id, row.original, edits);
        step.sql += lock;
        visitRows(run(step).rows,
                  [&rows, id = id](qint64, const TextRow &present) { rows.compare(id, present); });
    }
    // Any update moves a row, even one that changes nothing, and so does VACUUM FULL.
    if (usesPlaces())
        rows.seekByValue(
            [&](const Whereabouts::Visitor &visit) { visitRows(run({selectAll(true)}).rows, visit); });
    return rows;
}

void ServerTable::save(const TableEdits &edits)
{
    ServerConnection &server = m_session.connection(m_stop);
    server.begin(ServerConnection::Access::ReadWrite, m_stop);
    auto rollBack = qScopeGuard([&server] { server.rollBack(); });
    const Whereabouts rows = locate(edits);
    rows.refuseLost();
    TableEdits located = edits;
    located.changed = rows.found;
    for (const SaveStep &step : plan(located)) {
        try {
            // A trigger may send an inserted row elsewhere, and then none is counted.
            const qint64 changedRows = run(step).changedRows.value_or(1);
            if (changedRows != 1 && !step.sql.startsWith("INSERT"))
                throw Error(Tr::tr("An edit of one row would have changed %1 rows.").arg(changedRows));
        } catch (const Error &error) {
            throw error.within(Tr::tr("In the row (%1)").arg(describeRow(step.row)));
        }
    }
    server.commit(m_stop);
    rollBack.dismiss();
}

} // namespace rowcall
