#include "model/table/copy/table_copy.h"

#include "model/data/value_text.h"
#include "model/data/varchar.h"
#include "model/data/wording.h"
#include "model/table/copy/look_back.h"
#include "model/table/fitted_rows.h"
#include "model/table/import/import_source.h"
#include "model/table/import/target_writer.h"

namespace rowcall {

namespace {

bool readsBackAs(const Value &original, const Value &converted)
{
    try {
        return original.isNull() || original.type() == converted.type()
               || parseValue(toText(converted), original.type()) == original;
    } catch (const Error &) {
        return false;
    }
}

/// The page in the types of `columns`, which are in its order. Throws for a value that would not read back.
RowSet exactlyIn(const Fields &columns, const RowSet &page)
{
    RowSet fitted;
    fittedTo(columns, RowStream::of(page)).read([&fitted](const RowSet &rows) { fitted = rows; }, {});
    const bool isConverted = !std::ranges::equal(columns, page.columns(), {}, &Field::type, &Field::type);
    for (qsizetype row = 0; isConverted && row < page.rowCount(); ++row) {
        const Values before = page.row(row);
        const Values after = fitted.row(row);
        for (qsizetype column = 0; column < columns.size(); ++column) {
            if (!readsBackAs(before[column], after[column])) {
                throw Error(
                    Tr::tr("Column %1: “%2” does not fit the type %3.")
                        .arg(columns[column].name, toText(before[column]), columns[column].type.sqlName()));
            }
        }
    }
    return fitted;
}

class TableCopy
{
public:
    TableCopy(CopySource &source, const ImportTarget &target, Warehouse &warehouse, Transaction &transaction,
              const std::stop_token &stop)
        : m_source(source)
        , m_target(target)
        , m_writer(target, m_columns, warehouse, transaction, stop)
    {
    }

    CopyOutcome run(const CopyRange &range, const std::function<void(qint64)> &onProgress)
    {
        const QString watermark =
            range.watermark.isEmpty() ? QString() : m_source.columnCalled(range.watermark);
        const bool keepsRows = exists() && m_target.mode != ImportMode::Replace;
        const bool addsWhatIsNew = keepsRows && !watermark.isEmpty();
        Value from = addsWhatIsNew
                         ? extremeIn(m_target.quotedTable(), "max", storedName(watermark, m_target.columns))
                         : Value();
        if (!from.isNull() && !range.lookBack.isEmpty())
            from = lookedBack(from, range.lookBack);
        const RowStream rows =
            counting(fitted(from.isNull() ? m_source.open() : m_source.open(watermark, from)), onProgress);
        const QList<qsizetype> keys = keyColumns();

        if (!exists())
            m_writer.create({});
        else if (!keepsRows)
            m_writer.run("DELETE FROM " + m_target.quotedTable());
        const bool hasTablesColumns = !exists() || !m_target.isLocal() || m_columns == m_target.columns;
        if (hasTablesColumns && !addsWhatIsNew && !(keepsRows && !keys.isEmpty())) {
            m_writer.append(rows);
            checkKeys(m_target.quotedTable(), keys);
        } else {
            m_writer.stage(rows);
            mergeStage(keys, addsWhatIsNew ? storedName(watermark, m_columns) : QString());
            m_writer.dropStage();
        }
        return {m_rowCount, watermark.isEmpty()
                                ? Value()
                                : extremeIn(m_target.quotedTable(), "max", storedName(watermark, m_columns))};
    }

private:
    bool exists() const { return !m_target.columns.isEmpty(); }

    QString storedName(const QString &name, const Fields &columns) const
    {
        const qsizetype index = columnMeantBy(name, columns);
        if (index < 0)
            throw Error(Tr::tr("The table has no column %1.").arg(name) + didYouMean(name, namesOf(columns)));
        return m_target.quoted(columns[index].name);
    }

    Value extremeIn(const QString &table, const QString &function, const QString &column) const
    {
        // SQLite knows the type of a column, but not of a function of it.
        const QString extreme = QString("SELECT %1(%2) FROM %3").arg(function, column, table);
        const QString query =
            m_target.dialect == Dialect::Sqlite
                ? QString("SELECT %1 FROM %2 WHERE %1 = (%3) LIMIT 1").arg(column, table, extreme)
                : extreme;
        const RowSet found = m_writer.run(query).rows;
        return found.rowCount() == 0 ? Value() : found.cell(0, 0);
    }

    RowStream fitted(const RowStream &rows)
    {
        Fields stored = exists() ? m_target.columns : rows.columns;
        for (Field &column : stored) {
            if (!exists() && column.type.kind() == Kind::Mixed)
                column.type = m_source.decimalFor(column.name);
            else if (column.type.kind() == Kind::Null)
                column.type = Type(Kind::Text);
        }
        m_columns = fittedTo(stored, rows).columns;
        return {m_columns, [this, rows](const RowSink &sink, const std::stop_token &stop) {
                    rows.read([&](const RowSet &page) { sink(exactlyIn(m_columns, page)); }, stop);
                }};
    }

    RowStream counting(const RowStream &rows, const std::function<void(qint64)> &onProgress)
    {
        return {rows.columns, [this, rows, &onProgress](const RowSink &sink, const std::stop_token &stop) {
                    rows.read(
                        [&](const RowSet &page) {
                            sink(page);
                            onProgress(m_rowCount += page.rowCount());
                        },
                        stop);
                }};
    }

    QList<qsizetype> keyColumns() const
    {
        if (m_target.mode != ImportMode::Update)
            return {};
        if (m_target.keys.isEmpty())
            throw Error(Tr::tr("Updating needs a key column."));
        QList<qsizetype> keys;
        for (const QString &key : m_target.keys) {
            keys << columnMeantBy(key, m_columns);
            if (keys.last() < 0)
                throw Error(Tr::tr("The source has no column %1.").arg(key)
                            + didYouMean(key, namesOf(m_columns)));
        }
        return keys;
    }

    void checkKeys(const QString &table, const QList<qsizetype> &keys) const
    {
        if (keys.isEmpty())
            return;
        QStringList names;
        for (const qsizetype key : keys)
            names << m_target.quoted(m_columns[key].name);
        const QString repeated =
            QString("SELECT %1 FROM %2 GROUP BY %1 HAVING count(*) > 1").arg(names.join(", "), table);
        if (const qint64 count = countOf(repeated); count > 0)
            throw Error(
                Tr::tr("The key %1 does not tell the source's rows apart: %Ln value(s) occur more than once.",
                       nullptr, count)
                    .arg(m_target.keys.join(", ")));
    }

    qint64 countOf(const QString &query, const Bindings &bindings = {}) const
    {
        return toText(
                   m_writer.run("SELECT count(*) FROM (" + query + ") AS counted", bindings).rows.cell(0, 0))
            .toLongLong();
    }

    /// The staged rows that the target lacks. Of rows that are alike, it has to have as many.
    QString freshRows(const QString &watermark, bool hasLowest) const
    {
        const QString numbered =
            QString("SELECT %1, row_number() OVER (PARTITION BY %1) AS rowcall_copy FROM ")
                .arg(m_writer.nameList());
        return "SELECT " + m_writer.nameList() + " FROM (" + numbered + m_writer.stageName() + " EXCEPT "
               + numbered + m_target.quotedTable() + " WHERE " + watermark + " IS NULL"
               + (hasLowest ? " OR " + watermark + " >= :lowest" : QString()) + ") AS fresh";
    }

    void deleteRowsThatGotAWatermark(const QString &watermark) const
    {
        QStringList conditions{"incoming." + watermark + " IS NOT NULL"};
        for (const Field &column : m_columns) {
            if (const QString name = m_target.quoted(column.name); name != watermark)
                conditions << "incoming." + name + m_writer.equalsOrBothNull()
                                  + m_target.quoted(m_target.table.table) + '.' + name;
        }
        m_writer.run(
            QString("DELETE FROM %1 WHERE %2 IS NULL AND EXISTS (SELECT 1 FROM %3 AS incoming WHERE %4)")
                .arg(m_target.quotedTable(), watermark, m_writer.stageName(), conditions.join(" AND ")));
    }

    void mergeStage(const QList<qsizetype> &keys, const QString &watermark)
    {
        const QString stage = m_writer.stageName();
        QString added = "SELECT " + m_writer.nameList() + " FROM " + stage;
        Bindings bindings;
        if (!watermark.isEmpty()) {
            const Value lowest = extremeIn(stage, "min", watermark);
            bindings.emplace_back("lowest", asVarchar(lowest));
            added = freshRows(watermark, !lowest.isNull());
            m_rowCount = countOf(added, bindings);
        }
        if (!keys.isEmpty()) {
            checkKeys(stage, keys);
            QSet<qsizetype> keysWithNulls;
            for (const qsizetype key : keys) {
                if (countOf("SELECT 1 AS one FROM " + stage + " WHERE " + m_target.quoted(m_columns[key].name)
                            + " IS NULL")
                    > 0)
                    keysWithNulls.insert(key);
            }
            m_writer.updateFrom(stage, keys, keysWithNulls);
            return;
        }
        if (!watermark.isEmpty())
            deleteRowsThatGotAWatermark(watermark);
        m_writer.run("INSERT INTO " + m_target.quotedTable() + " (" + m_writer.nameList() + ") " + added,
                     bindings);
    }

    CopySource &m_source;
    const ImportTarget &m_target;
    Fields m_columns; ///< The source's, in the target's names and types.
    TargetWriter m_writer;
    qint64 m_rowCount = 0;
};

} // namespace

CopyOutcome copyTable(CopySource &source, const CopyRange &range, const ImportTarget &target,
                      Warehouse &warehouse, Transaction &transaction,
                      const std::function<void(qint64)> &onProgress, const std::stop_token &stop)
{
    return TableCopy(source, target, warehouse, transaction, stop).run(range, onProgress);
}

} // namespace rowcall
