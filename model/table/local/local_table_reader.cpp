#include "model/table/local/local_table_reader.h"

#include "model/data/size_limits.h"
#include "model/data/value_text.h"

#include <QHash>

namespace rowcall {
namespace {

QString positional(qsizetype column)
{
    return 'c' + QString::number(column);
}

} // namespace

LocalTableReader::LocalTableReader(Warehouse &warehouse, const TableName &name, const TableQuery &query,
                                   const std::stop_token &stop)
    : m_session(warehouse.openSession())
{
    const CatalogEntry table = existingTable(warehouse, name, stop);
    m_columns = m_session->columnsOf(name.quoted(), stop);
    QStringList renamed;
    for (const Field &column : std::as_const(m_columns))
        renamed << quoteName(column.name) + " AS " + positional(renamed.size());

    QString readOnlyReason;
    if (table.isView)
        readOnlyReason = viewsAreReadOnly();
    else if (namesOf(m_columns).contains("rowid", Qt::CaseInsensitive))
        readOnlyReason =
            Tr::tr("The column rowid hides the ids by which rows are edited. Rename it with SQL.");
    m_source = "(SELECT rowid AS row_id, " + renamed.join(", ") + " FROM " + name.quoted() + ')';
    if (!readOnlyReason.isEmpty()) {
        m_session->query("CREATE TEMP TABLE rowcall_copy AS SELECT " + renamed.join(", ") + " FROM "
                             + name.quoted(),
                         {}, stop);
        m_source = "(SELECT rowid AS row_id, * FROM temp.rowcall_copy)";
    }

    m_rowCount = putInOrder(table, query, stop);
    described() = {m_columns, std::min(m_rowCount, limits::gridRows), m_rowCount > limits::gridRows,
                   readOnlyReason};
    const RowSet defaults =
        m_session
            ->query("SELECT column_name FROM (DESCRIBE " + name.quoted() + R"() WHERE "default" IS NOT NULL)",
                    {}, stop)
            .rows;
    for (qsizetype row = 0; row < defaults.rowCount(); ++row)
        described().columnsWithDefault << toText(defaults.cell(row, 0));
}

qint64 LocalTableReader::putInOrder(const CatalogEntry &table, const TableQuery &query,
                                    const std::stop_token &stop)
{
    // Where row ids count 0, 1, 2 … in the order wanted, a page is a range of them. Otherwise they are listed
    // once.
    const qsizetype sortColumn = indexOf(m_columns, query.sortColumn);
    if (sortColumn < 0 && query.filter.isEmpty()) {
        const Values extent =
            m_session->query("SELECT count(*), coalesce(max(row_id), -1) FROM " + m_source, {}, stop)
                .rows.row(0);
        if (extent[1].count() + 1 == extent[0].count())
            return qint64(extent[0].count());
    }
    QString listing = "CREATE TEMP TABLE rowcall_order AS SELECT row_id FROM " + m_source;
    if (!query.filter.isEmpty())
        listing += " WHERE " + holdsText();
    if (sortColumn >= 0) {
        listing += " ORDER BY " + positional(sortColumn)
                   + (m_columns[sortColumn].type.kind() == Kind::Text
                              && table.columns.value(sortColumn).typeName == "VARCHAR"
                          ? " COLLATE NOCASE"
                          : "")
                   + (query.sortOrder == Qt::AscendingOrder ? " ASC" : " DESC") + " NULLS LAST, row_id";
    }
    m_hasOrderTable = true;
    return qint64(m_session
                      ->query(listing + "; SELECT count(*) FROM temp.rowcall_order",
                              {{"text", Value::text(query.filter)}}, stop)
                      .rows.cell(0, 0)
                      .count());
}

QString LocalTableReader::holdsText() const
{
    QStringList tests;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        // The grid shows an instant in UTC.
        const bool isInstant = m_columns[column].type.kind() == Kind::TimestampTz;
        const QString cell =
            isInstant ? '(' + positional(column) + " AT TIME ZONE 'UTC')" : positional(column);
        tests << "contains(lower(" + cell + "::VARCHAR), lower(:text::VARCHAR))";
    }
    return '(' + tests.join(" OR ") + ')';
}

TablePage LocalTableReader::page(qint64 first, qint64 count, const std::stop_token &stop)
{
    const std::lock_guard lock(m_mutex);
    const qint64 end = std::min(first + count, m_rowCount);
    const QString range = QString(" >= %1 AND %3 < %2").arg(first).arg(end);
    TablePage page{.rows = RowSet(m_columns)};
    QString wanted = "row_id" + range.arg("row_id");
    if (m_hasOrderTable) {
        const QString ids = "SELECT row_id FROM temp.rowcall_order WHERE rowid" + range.arg("rowid");
        const RowSet listed = m_session->query(ids + " ORDER BY rowid", {}, stop).rows;
        for (qsizetype row = 0; row < listed.rowCount(); ++row)
            page.rowIds << qint64(listed.cell(row, 0).count());
        wanted = "row_id IN (" + ids + ')';
    } else {
        for (qint64 id = first; id < end; ++id)
            page.rowIds << id;
    }

    const RowSet found = m_session->query("FROM " + m_source + " WHERE " + wanted, {}, stop).rows;
    if (!std::ranges::equal(found.columns().mid(1), m_columns, {}, &Field::type, &Field::type))
        throw Error(Tr::tr("The table's columns have changed. Refresh it."));
    QHash<qint64, qsizetype> rowById;
    for (qsizetype row = 0; row < found.rowCount(); ++row)
        rowById.insert(qint64(found.cell(row, 0).count()), row);
    for (qint64 &id : page.rowIds) {
        const bool exists = rowById.contains(id);
        const Values cells = exists ? found.row(rowById[id]) : Values(m_columns.size() + 1);
        page.rows.append(std::span(cells).subspan(1));
        id = exists ? id : -1;
    }
    return page;
}

std::optional<qint64> LocalTableReader::find(const QString &text, qint64 from, const std::stop_token &stop)
{
    const std::lock_guard lock(m_mutex);
    const QString matches = "SELECT row_id AS place FROM " + m_source + " WHERE " + holdsText();
    const QString places =
        m_hasOrderTable ? "SELECT rowid AS place FROM temp.rowcall_order WHERE row_id IN (" + matches + ')'
                        : matches;
    const Value place =
        m_session
            ->query("SELECT coalesce(min(place) FILTER (place >= :from), min(place)) FROM (" + places + ')',
                    {{"text", Value::text(text)}, {"from", Value::integer(from)}}, stop)
            .rows.cell(0, 0);
    return place.isNull() || place.count() >= m_rowCount ? std::nullopt
                                                         : std::optional(qint64(place.count()));
}

void LocalTableReader::readAll(const RowSink &sink, const std::stop_token &stop)
{
    constexpr qint64 rowsPerRead = 50'000;
    for (qint64 first = 0; first < m_rowCount; first += rowsPerRead)
        sink(page(first, rowsPerRead, stop).rows);
}

} // namespace rowcall
