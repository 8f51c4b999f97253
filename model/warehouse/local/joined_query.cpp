#include "model/warehouse/local/joined_query.h"

#include "model/warehouse/duckdb/row_appender.h"
#include "model/warehouse/local/outer_order.h"
#include "model/warehouse/local/safe_query.h"

namespace rowcall {
namespace {

constexpr auto inputTable = "rowcall_inputs";
// Past these a batch is split, so that memory stays bounded.
constexpr qsizetype maxBatchRows = 2'000'000;
constexpr qsizetype maxBatchBytes = 100'000'000;

bool canBeColumn(const Value &value)
{
    return !value.isNull()
           && (value.type().isNumber() || value.kind() == Kind::Boolean || value.kind() == Kind::Text
               || (value.kind() >= Kind::Date && value.kind() <= Kind::TimestampTz));
}

QString inputColumn(qsizetype parameter)
{
    return "rowcall_input_" + QString::number(parameter);
}

QString resultColumn(qsizetype column)
{
    return "rowcall_result_" + QString::number(column);
}

/// Nothing if the select list's end cannot be found.
std::optional<QString> correlatedText(const BoundStatement &sample, const QList<qsizetype> &varying,
                                      const QStringList &extraColumns)
{
    const Statement &statement = sample.statement;
    QHash<QString, QString> columnBySpelling;
    for (const qsizetype parameter : varying)
        columnBySpelling.insert('$' + sample.parameters.at(parameter).first,
                                QString(inputTable) + '.' + inputColumn(parameter));
    const auto render = [&](qsizetype from, qsizetype to) {
        return RenderedSql(statement.slice(from, to),
                           [&](qsizetype index) {
                               const QString spelling = sample.spellingByToken.value(from + index);
                               return columnBySpelling.value(spelling, spelling);
                           })
            .text();
    };
    if (extraColumns.isEmpty())
        return render(0, statement.size());
    const qsizetype select = statement.findOuter("select");
    const qsizetype from = select < 0 ? -1 : statement.findOuter("from", select);
    if (from < 0 || statement.at(from - 1).is("distinct"))
        return std::nullopt;
    return render(0, from) + (statement.at(from - 1).is(",") ? " " : ", ") + extraColumns.join(", ") + ' '
           + render(from, statement.size());
}

void createInputTable(duck::Connection &connection, const Fields &columns)
{
    QStringList definitions;
    for (const Field &column : columns)
        definitions << column.name + ' ' + column.type.sqlName();
    connection.run(QString("CREATE OR REPLACE TEMP TABLE %1 (%2)").arg(inputTable, definitions.join(", ")));
}

} // namespace

std::optional<JoinedQuery> JoinedQuery::build(duck::Connection &connection, const BoundStatement &sample,
                                              const QString &withLiterals, const QList<qsizetype> &varying)
{
    JoinedQuery query;
    query.m_varying = varying;
    query.m_inputColumns = {{"rowcall_number", Type(Kind::Integer, 32)}};
    NamedValues values;
    for (const qsizetype parameter : varying) {
        values.push_back(sample.parameters.at(parameter));
        query.m_inputColumns.append({inputColumn(parameter), values.back().second.type()});
        if (!canBeColumn(values.back().second))
            return std::nullopt;
    }
    const QJsonObject select =
        connection.serialize("json_serialize_sql", sample.sql.text())["statements"][0]["node"].toObject();
    if (!hasSafeShape(select, values)
        || !hasSafePlan(connection.serialize("json_serialize_plan", withLiterals), values))
        return std::nullopt;

    query.m_output = connection.run(sample.sql.text(), sample.parameters).columns();
    const std::optional<OuterOrder> order = OuterOrder::of(select, query.m_output);
    const std::optional<QString> inner =
        order ? correlatedText(sample, varying, order->extraColumns) : std::nullopt;
    if (!inner)
        return std::nullopt;
    QStringList names;
    for (qsizetype column = 0; column < query.m_output.size() + order->extraColumns.size(); ++column)
        names << resultColumn(column);
    QStringList terms;
    for (const auto &[column, direction] : order->terms)
        terms << resultColumn(column) + ' ' + direction;
    const QString joined = "SELECT rowcall_number, " + names.first(query.m_output.size()).join(", ")
                           + " FROM temp." + inputTable + ", LATERAL (" + *inner + "\n) AS rowcall_results("
                           + names.join(", ") + ')';
    query.m_sql = terms.isEmpty() ? joined : joined + " ORDER BY " + terms.join(", ");

    createInputTable(connection, query.m_inputColumns);
    try {
        const Fields columns = connection.run(query.m_sql + " LIMIT 0", sample.parameters).columns().mid(1);
        return std::ranges::equal(columns, query.m_output, {}, &Field::type, &Field::type)
                   ? std::optional(query)
                   : std::nullopt;
    } catch (const duck::DuckError &) {
        return std::nullopt;
    }
}

QList<SqlResult> JoinedQuery::run(duck::Connection &connection, const QList<NamedValues> &inputs) const
{
    RowSet rows(m_inputColumns);
    for (const NamedValues &parameters : inputs) {
        Values cells{Value::integer(rows.rowCount())};
        for (const qsizetype parameter : m_varying)
            cells.push_back(parameters.at(parameter).second);
        rows.append(cells);
    }
    createInputTable(connection, m_inputColumns);
    duck::RowAppender appender(connection, {"temp", "main", inputTable});
    appender.append(rows);
    appender.close();

    QList<SqlResult> results(inputs.size(), {.rows = RowSet(m_output)});
    const RowSet noRows(m_inputColumns.first(1) + m_output);
    duck::Result answer = connection.run(m_sql, inputs.first());
    qsizetype rowCount = 0;
    qsizetype byteSize = 0;
    for (RowSet chunk = noRows; answer.read(&chunk); chunk = noRows) {
        rowCount += chunk.rowCount();
        byteSize += chunk.byteSize();
        if (rowCount > maxBatchRows || byteSize > maxBatchBytes)
            throw Error(Tr::tr("The batch is too large."));
        for (qsizetype row = 0; row < chunk.rowCount(); ++row) {
            const Values cells = chunk.row(row);
            results[qsizetype(cells.front().count())].rows.append(std::span(cells).subspan(1));
        }
    }
    return results;
}

} // namespace rowcall
