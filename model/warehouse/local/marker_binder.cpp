#include "model/warehouse/local/marker_binder.h"

#include "model/data/wording.h"
#include "model/warehouse/duckdb/duck_writer.h"
#include "model/warehouse/local/local_places.h"
#include "model/warehouse/local/pivot_forms.h"

namespace rowcall {

BoundStatement MarkerBinder::bind(duck::Connection &connection, const Statement &statement,
                                  const Bindings &bindings, Spelling spelling)
{
    LocalPlaces places(connection);
    const ResolvedStatement resolved = m_resolver.resolve(statement, bindings, places);
    const bool takesParameters = spelling == Parameters && !hasPivotStatement(statement);

    // Equal uses share a parameter, or GROUP BY would not recognise an expression that it repeats.
    NamedValues parameters;
    QStringList names;
    QStringList markers;
    QHash<qsizetype, QString> spellings;
    QSet<qsizetype> listTokens;
    qsizetype number = -1;
    RenderedSql sql(resolved.statement, [&](qsizetype index) -> QString {
        const Token &marker = resolved.statement.at(index);
        const Value &value = resolved.values[++number];
        // DuckDB's time to bind grows with the square of the number of parameters.
        if (resolved.listItems.contains(number)) {
            listTokens << index;
            return spellings[index] = duck::toSqlLiteral(value);
        }
        qsizetype slot = 0;
        while (slot < markers.size() && !(markers[slot] == marker.text && parameters[slot].second == value))
            ++slot;
        if (slot == markers.size()) {
            markers << marker.text;
            names << uniqueName(marker.content(), names);
            parameters.emplace_back(names.last(), value);
        }
        return spellings[index] =
                   takesParameters ? parameterSql(names[slot], value) : duck::toSqlLiteral(value);
    });
    return {resolved.statement,   std::move(sql),        std::move(parameters),
            std::move(spellings), std::move(listTokens), resolved.checkedMarkers};
}

} // namespace rowcall
