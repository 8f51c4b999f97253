#include "model/table/copy/copy_source.h"

#include "model/data/varchar.h"
#include "model/data/wording.h"
#include "model/sql/error_place.h"
#include "model/table/import/import_source.h"

#include <future>

namespace rowcall {

namespace {

constexpr qsizetype firstCopyPageRows = 20'000;
constexpr qsizetype copyPageBytes = 4'000'000;

} // namespace

CopySource::CopySource(Warehouse &warehouse, Transaction *transaction, const QString &table,
                       std::stop_token stop)
    : m_warehouse(warehouse)
    , m_stop(std::move(stop))
    , m_names(warehouse.nameStyle(m_stop))
    , m_session(warehouse.openSession())
    , m_transaction(transaction)
{
    const QStringList name = parseName(table, m_names.folding);
    // Only the transaction knows a table that it has created.
    if (transaction) {
        m_relation = m_names.quoted(name);
        return;
    }
    const std::optional<CatalogEntry> entry = warehouse.findTable(name, m_stop);
    if (!entry)
        throw Error(Tr::tr("There is no table %1 to copy from.").arg(table));
    m_relation = m_names.quoted(entry->name.parts());
    m_declared = m_session->storedColumnsOf(entry->name, m_stop).value_or(Fields());
}

CopySource::CopySource(Warehouse &warehouse, Transaction *transaction, const Script &query, QString path,
                       Bindings bindings, std::stop_token stop)
    : m_warehouse(warehouse)
    , m_stop(std::move(stop))
    , m_names(warehouse.nameStyle(m_stop))
    , m_session(warehouse.openSession())
    , m_transaction(transaction)
    , m_path(std::move(path))
    , m_query(query.text())
    , m_bindings(std::move(bindings))
{
    if (!isPlainQuery(query))
        throw Error(Tr::tr("A copy reads one query, and nothing else.")).at({m_path});
    const Statement &statement = query.statements().first();
    // Blanks in place of what comes before keep the positions of errors.
    const qsizetype start = statement.at(0).position;
    m_relation =
        '(' + QString(start, ' ') + m_query.sliced(start, statement.end() - start) + ") AS rowcall_source";
}

SqlResult CopySource::select(Session &session, const QString &items, const QString &condition,
                             qsizetype pageRows, const Value &from)
{
    const QString start = "SELECT " + items + " FROM ";
    const Script script(start + m_relation + condition, m_warehouse.dialect());
    Bindings bindings = m_bindings;
    bindings.emplace_back("rowcall_from", asVarchar(from));
    try {
        return m_transaction ? m_transaction->run(script, bindings, m_stop)
                             : session.execute(script, bindings, pageRows, m_stop);
    } catch (const Error &error) {
        if (m_path.isEmpty())
            throw;
        const qsizetype position = error.position() - start.size() - 1;
        error.raiseAt(placeInText(
            error.atPosition(position >= 0 && position < m_query.size() ? position : -1), m_path, m_query));
    }
}

QString CopySource::columnCalled(const QString &name)
{
    const Fields columns =
        m_declared.isEmpty() ? select(*m_session, "*", " WHERE 1 = 0", allRows).rows.columns() : m_declared;
    const qsizetype index = columnMeantBy(name, columns);
    if (index < 0)
        throw Error(Tr::tr("The source has no column %1.").arg(name) + didYouMean(name, namesOf(columns)));
    return columns[index].name;
}

RowStream CopySource::open(const QString &watermark, const Value &from)
{
    const QString condition =
        watermark.isEmpty()
            ? QString()
            : QString(" WHERE %1 >= :rowcall_from OR %1 IS NULL").arg(m_names.quoted({watermark}));
    m_page = select(*m_session, "*", condition, firstCopyPageRows, from);
    const bool isAsDeclared = namesOf(m_declared) == namesOf(m_page.rows.columns());
    return {isAsDeclared ? m_declared : m_page.rows.columns(), std::bind_front(&CopySource::readPages, this)};
}

void CopySource::readPages(const RowSink &sink, const std::stop_token &stop)
{
    while (m_page.hasMore) {
        if (stop.stop_requested())
            throw statementStopped();
        const RowSet rows = std::exchange(m_page.rows, {});
        const qsizetype wanted =
            std::max<qsizetype>(rows.rowCount() * copyPageBytes / std::max<qsizetype>(rows.byteSize(), 1), 1);
        // The source is read while the target is written.
        std::future next = std::async(std::launch::async, [&] { return m_session->fetchMore(wanted, stop); });
        sink(rows);
        m_page = next.get();
    }
    sink(m_page.rows);
}

Type CopySource::decimalFor(const QString &column)
{
    // Later copies may bring more places than the first.
    constexpr int roomyPlaces = 6;
    constexpr int maxPlaces = 20;
    int places = roomyPlaces;
    const qsizetype index = indexOf(m_page.rows.columns(), column);
    for (qsizetype row = 0; row < m_page.rows.rowCount(); ++row)
        places = std::max(places, m_page.rows.cell(row, index).type().scale());
    if (m_page.hasMore && m_warehouse.dialect() == Dialect::Standard) {
        const Value most =
            select(*m_warehouse.openSession(), "max(scale(" + m_names.quoted({column}) + "))", {}, allRows)
                .rows.cell(0, 0);
        places = std::max(places, most.isNull() ? 0 : int(most.count()));
    }
    return Type(Kind::Decimal, Type::maxDigits, std::min(places, maxPlaces));
}

} // namespace rowcall
