#include "model/warehouse/table_claim.h"

#include "model/data/error.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"

#include <QLocale>

namespace rowcall {
namespace {

QString textOfMarker(const QString &name, const Bindings &bindings)
{
    const Value *value = findValue(bindings, name);
    return value ? toText(*value) : QString();
}

/// Equal for values that a warehouse may take as equal, such as 007 and 7.0.
QString comparableValue(const QString &text)
{
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber)
        return QString::number(number, 'g', QLocale::FloatingPointShortest);
    const std::optional<Value> moment = parseDateOrTimestamp(text);
    const std::optional<Value> instant = moment ? fitTemporal(*moment, Kind::TimestampTz) : std::nullopt;
    return instant ? toText(*instant) : text.trimmed().toCaseFolded();
}

} // namespace

TableUse tableUseOf(const Statement &statement, const Bindings &bindings)
{
    try {
        return tableUseOf(resolveIdentifiers(statement, [&bindings](const Statement &expression) {
            QString name;
            for (const Token &piece : expression.tokens) {
                if (piece.type == Token::Marker || piece.type == Token::String)
                    name += piece.type == Token::Marker ? textOfMarker(piece.content(), bindings)
                                                        : piece.content();
            }
            return Value::text(name);
        }));
    } catch (const Error &) {
        // All such tables then count as one, called "identifier".
        return tableUseOf(statement);
    }
}

QSet<QString> ViewSources::withSources(QSet<QString> names, const Lookup &lookUp, Dialect dialect)
{
    for (QSet<QString> added = names; !added.isEmpty();) {
        QSet<QString> unknown = added;
        unknown.removeIf([this](const QString &name) { return m_sources.contains(name); });
        const RowSet views = unknown.isEmpty() ? RowSet() : lookUp(unknown);
        for (const QString &name : std::as_const(unknown))
            m_sources.insert(name, {});
        for (qsizetype row = 0; row < views.rowCount(); ++row) {
            const Script definition(toText(views.cell(row, 1)), dialect);
            m_sources[toText(views.cell(row, 0)).toLower()] +=
                tableUseOf(definition.statements().value(0)).read;
        }
        QSet<QString> sources;
        for (const QString &name : std::as_const(added))
            sources += m_sources.value(name);
        added = sources - names;
        names += added;
    }
    return names;
}

TableClaim::TableClaim(const QList<BoundScript> &scripts,
                       const std::function<QSet<QString>(QSet<QString>)> &withSources)
{
    for (const auto &[script, bindings] : scripts) {
        for (const Statement &statement : script.statements())
            add(statement, bindings);
    }
    m_readTables = withSources(std::move(m_readTables));
}

void TableClaim::add(const Statement &statement, const Bindings &bindings)
{
    const auto isUnknown = [&bindings](const Token &token) {
        return token.type == Token::Marker && !findValue(bindings, token.content());
    };
    m_isEverything =
        m_isEverything
        || (statement.mentions({"identifier"}) && std::ranges::any_of(statement.tokens, isUnknown));
    const TableUse use = tableUseOf(statement, bindings);
    m_readTables += use.read;
    for (const WrittenTable &table : use.written) {
        if (createsTemporary(statement))
            m_temporaryTables.insert(table.name);
        if (m_temporaryTables.contains(table.name))
            continue;
        Rows rows{table.name};
        for (const auto [column, marker] : table.markerByColumn.asKeyValueRange()) {
            if (const Value *value = findValue(bindings, marker))
                rows.valueByColumn.insert(column, comparableValue(toText(*value)));
        }
        // An INSERT after a DELETE of some rows is taken to replace those.
        if (const auto deleted = std::ranges::find(m_readRows, table.name, &Rows::table);
            !table.isRead && deleted != m_readRows.end())
            rows = *deleted;
        m_writtenRows << rows;
        if (table.isRead)
            m_readRows << rows;
    }
}

bool TableClaim::Rows::overlaps(const Rows &other) const
{
    return table == other.table && std::ranges::all_of(valueByColumn.keys(), [&](const QString &column) {
               return other.valueByColumn.value(column, valueByColumn[column]) == valueByColumn[column];
           });
}

bool TableClaim::reads(const Rows &rows) const
{
    return m_readTables.contains(rows.table)
           || std::ranges::any_of(m_readRows, [&rows](const Rows &read) { return read.overlaps(rows); });
}

bool TableClaim::conflictsWith(const TableClaim &other) const
{
    return m_isEverything || other.m_isEverything
           || std::ranges::any_of(other.m_writtenRows, [this](const Rows &rows) { return reads(rows); })
           || std::ranges::any_of(m_writtenRows, [&other](const Rows &rows) { return other.reads(rows); });
}

} // namespace rowcall
