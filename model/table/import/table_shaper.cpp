#include "model/table/import/table_shaper.h"

#include "model/data/value_text.h"
#include "model/warehouse/column_types.h"

namespace rowcall {

namespace {

/// It is stored and compared, so it is not translated. It names the type, so that retyping a column ends it.
QString guessMarkOf(const Type &type)
{
    return "An import chose " + type.sqlName() + ", and a later one may widen it.";
}

} // namespace

bool changesTablesInTransactions(Dialect dialect)
{
    return dialect != Dialect::MySql && dialect != Dialect::Unknown;
}

TableShaper::TableShaper(const ImportTarget &target, Transaction &transaction, std::stop_token stop)
    : m_target(target)
    , m_transaction(transaction)
    , m_stop(std::move(stop))
{
}

bool TableShaper::hasMarks() const
{
    return m_target.isLocal() || m_target.dialect == Dialect::Standard;
}

QString TableShaper::definitionOf(const Field &column, bool isGuessed) const
{
    // Where it will not be widened later, a fraction gets its room at once.
    constexpr int roomyPlaces = 6;
    Type type = column.type;
    if (const int more = roomyPlaces - type.scale(); isGuessed && !hasMarks() && type.kind() == Kind::Decimal
                                                     && more > 0 && type.width() + more <= Type::maxDigits)
        type = Type(Kind::Decimal, type.width() + more, roomyPlaces);
    return m_target.quoted(column.name) + ' ' + declaredTypeOn(m_target.dialect, type);
}

void TableShaper::markAsGuessed(const Field &column) const
{
    if (hasMarks() && column.type.isExactNumber())
        run("COMMENT ON COLUMN " + m_target.quotedTable() + '.' + m_target.quoted(column.name) + " IS "
            + quoteString(guessMarkOf(column.type)));
}

bool TableShaper::hasGuessedType(const Field &stored) const
{
    if (!hasMarks())
        return false;
    const TableName &table = m_target.table;
    const QString query =
        m_target.isLocal()
            ? QString(
                  "SELECT comment FROM duckdb_columns() WHERE database_name = %1 AND schema_name = %2 AND "
                  "table_name = %3 AND column_name = %4")
                  .arg(quoteString(table.catalog), quoteString(table.schema), quoteString(table.table),
                       quoteString(stored.name))
            : QString("SELECT col_description(attrelid, attnum) FROM pg_attribute WHERE attrelid = "
                      "%1::regclass AND attname = %2")
                  .arg(quoteString(m_target.quotedTable()), quoteString(stored.name));
    const RowSet comments = run(query).rows;
    return comments.rowCount() == 1 && toText(comments.cell(0, 0)) == guessMarkOf(stored.type);
}

void TableShaper::create(const Fields &columns, const QStringList &guessed) const
{
    // Even with IF NOT EXISTS, PostgreSQL wants the right to create schemas.
    if (!m_target.hasSchema)
        run("CREATE SCHEMA IF NOT EXISTS "
            + m_target.names.quoted(
                {m_target.isLocal() ? m_target.table.catalog : QString(), m_target.table.schema}));
    QStringList definitions;
    for (const Field &column : columns)
        definitions << definitionOf(column, guessed.contains(column.name));
    run("CREATE TABLE " + m_target.quotedTable() + " (" + definitions.join(", ") + ')');
    for (const Field &column : columns) {
        if (guessed.contains(column.name))
            markAsGuessed(column);
    }
}

void TableShaper::adapt(const Fields &columns, const QStringList &guessed) const
{
    const QString alter = "ALTER TABLE " + m_target.quotedTable();
    for (const Field &column : columns) {
        const qsizetype stored = indexOf(m_target.columns, column.name);
        if (stored >= 0 && m_target.columns[stored].type == column.type)
            continue;
        if (stored < 0 ? !changesTablesInTransactions(m_target.dialect) : !hasMarks())
            throw Error(
                Tr::tr("On this database, Rowcall cannot change columns all or nothing with the rows. "
                       "Give the table the column %1 there.")
                    .arg(definitionOf(column, stored < 0)));
        const bool isGuessed =
            stored < 0 ? guessed.contains(column.name) : hasGuessedType(m_target.columns[stored]);
        run(stored < 0 ? alter + " ADD " + definitionOf(column, isGuessed)
                       : alter + " ALTER " + m_target.quoted(column.name) + " TYPE "
                             + declaredTypeOn(m_target.dialect, column.type));
        if (isGuessed)
            markAsGuessed(column);
    }
}

} // namespace rowcall
