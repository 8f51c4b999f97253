#include "model/warehouse/local/local_analyzer.h"

#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/local/databricks_forms.h"
#include "model/warehouse/local/text_casts.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace rowcall {
namespace {

/// The statement with stand-ins for its values, which is enough to parse it.
Statement withStandIns(const Statement &statement)
{
    return resolveIdentifiers(statement, [](const Statement &) { return Value::text("rowcall_identifier"); });
}

RenderedSql renderForParser(const Statement &statement)
{
    return {statement, [](qsizetype) { return "$1"; }};
}

bool leavesCatalogAlone(const Statement &statement)
{
    const StatementEffect effect = effectOf(statement);
    return (effect.isQuery || effect.writes) && !effect.changesCatalog && !effect.leavesSessionState;
}

bool readsOrWritesRows(const Statement &statement)
{
    return leavesCatalogAlone(statement) || (statement.at(0).is("create") && statement.findOuter("as") >= 0);
}

void refuseMissingNames(duck::Connection &connection, const RenderedSql &sql, const Statement &statement)
{
    static const QRegularExpression missing("^Referenced .* not found|does not have a column|does not exist");
    const QJsonObject plan = connection.serialize("json_serialize_plan", sql.text());
    const QString message = plan["error_message"].toString();
    if (!message.contains(missing))
        return;
    const QByteArray before = sql.text().toUtf8().left(plan["position"].toString().toLongLong());
    throw Error(message,
                std::max(sql.sourcePosition(QString::fromUtf8(before).size()), statement.at(0).position));
}

} // namespace

LocalAnalyzer::LocalAnalyzer(LocalWarehouse &warehouse)
    : m_warehouse(warehouse)
    , m_runner(warehouse)
{
}

bool LocalAnalyzer::isOneSelect(const Script &script)
{
    return !parseSelect(script).isEmpty();
}

Preview LocalAnalyzer::preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                               std::stop_token stop)
{
    if (!isOneSelect(script))
        throw hasNoPreview();
    StatementRunner reader(m_warehouse);
    const duck::InterruptScope interruptible(reader.connection(), stop);
    reader.begin("READ ONLY");
    const Statement &select = script.statements().first();
    SqlResult result = reader.start(select, bindings);
    reader.fetch(result, maxRows);
    if (!result.hasMore)
        return {result.rows, result.rows.rowCount()};

    SqlResult total = reader.start(select.within("SELECT count(*) FROM (", ")"), bindings);
    reader.fetch(total, allRows);
    return {result.rows, qint64(total.rows.cell(0, 0).count())};
}

void LocalAnalyzer::checkSyntax(const Script &script, const std::stop_token &)
{
    refuseWarehouseChanges(script);
    for (const Statement &statement : script.statements()) {
        const Statement named = withStandIns(statement);
        // DuckDB carries out parts of these two while it parses them.
        if (readCreateCatalog(named) || named.at(0).is("pragma") || named.at(0).is("import"))
            continue;
        for (const Statement &step : toDuckStatements(named)) {
            const RenderedSql sql = renderForParser(step);
            try {
                m_runner.connection().parse(sql.text());
            } catch (const duck::DuckError &error) {
                throw inUserText(error, sql);
            }
        }
    }
}

void LocalAnalyzer::checkValues(const Script &script, const Bindings &bindings, const std::stop_token &)
{
    for (const Statement &statement : script.statements()) {
        const Statement named = m_runner.withIdentifiers(statement, bindings);
        // What follows a statement that changes the catalog cannot be planned before that has run.
        if (!leavesCatalogAlone(named) || toDuckStatements(named).size() > 1)
            return;
        checkTextCasts(m_runner.connection(), m_runner.bindMarkers(named, bindings, MarkerBinder::Literals));
    }
}

void LocalAnalyzer::checkNames(const Script &script, const Bindings &bindings, const std::stop_token &)
{
    for (const Statement &statement : script.statements()) {
        std::optional<RenderedSql> sql;
        try {
            const QList<Statement> steps = toDuckStatements(m_runner.withIdentifiers(statement, bindings));
            if (steps.size() == 1 && readsOrWritesRows(steps.first()))
                sql = m_runner.bindMarkers(steps.first(), bindings, MarkerBinder::Literals).sql;
        } catch (const Error &) {
            // Values are checked elsewhere.
            return;
        }
        if (sql)
            refuseMissingNames(m_runner.connection(), *sql, statement);
        if (!leavesCatalogAlone(statement) || effectOf(statement).writesFiles)
            return;
    }
}

bool LocalAnalyzer::mayChangeCatalog(const Script &script, const std::stop_token &)
{
    return effectOf(script).changesCatalog;
}

QString LocalAnalyzer::lastingEffect(const Script &script)
{
    return effectOf(script).whyItLasts();
}

QStringList LocalAnalyzer::soleTable(const Script &script, const std::stop_token &)
{
    const QJsonValue select = parseSelect(script);
    const QJsonValue from = select["from_table"];
    if (from["type"] != "BASE_TABLE" || !select["cte_map"]["map"].toArray().isEmpty())
        return {};
    QStringList name{from["catalog_name"].toString(), from["schema_name"].toString(),
                     from["table_name"].toString()};
    name.removeAll(QString());
    return name;
}

bool LocalAnalyzer::redefinesAny(const Script &script, const QStringList &columns)
{
    const QJsonValue select = parseSelect(script);
    bool redefines = !select["from_table"]["column_name_alias"].toArray().isEmpty();
    for (const QJsonValue item : select["select_list"].toArray()) {
        const QStringList source = item["column_names"].toVariant().toStringList();
        const QString name = item["alias"].toString();
        const bool isSameColumn = source.value(source.size() - 1).compare(name, Qt::CaseInsensitive) == 0;
        const bool isPlainStar = item["class"] == "STAR" && !item["columns"].toBool()
                                 && item["replace_list"].toArray().isEmpty()
                                 && item["rename_list"].toArray().isEmpty();
        redefines |= item["class"] == "STAR" ? !isPlainStar
                                             : !isSameColumn && columns.contains(name, Qt::CaseInsensitive);
    }
    return redefines;
}

QJsonObject LocalAnalyzer::parseSelect(const Script &script)
{
    if (script.statements().size() != 1)
        return {};
    const QString sql = renderForParser(withStandIns(script.statements().first())).text();
    return m_runner.connection().serialize("json_serialize_sql", sql)["statements"][0]["node"].toObject();
}

} // namespace rowcall
