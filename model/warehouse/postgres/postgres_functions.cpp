#include "model/warehouse/postgres/postgres_functions.h"

#include "model/sql/names.h"
#include "model/sql/statement_effect.h"

namespace rowcall {
namespace {

/// Only a volatile function can write or leave state. Of the built-in ones, few do. A write reaches the
/// triggers of the tables behind a view, of partitions, and of the tables to which it cascades.
/// Each level is one array, which keeps the planner from expecting many rows and scanning the whole catalog.
constexpr auto effectsQuery = R"(
    WITH RECURSIVE levels (ids) AS (
        SELECT ARRAY(SELECT oid FROM pg_class WHERE relname = ANY (%1))
        UNION SELECT ARRAY(
            SELECT refobjid FROM pg_rewrite JOIN pg_depend ON objid = pg_rewrite.oid
            WHERE ev_class = ANY (ids) AND classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass
            UNION SELECT inhrelid FROM pg_inherits WHERE inhparent = ANY (ids) AND %2
            UNION SELECT tgconstrrelid FROM pg_trigger
            WHERE tgrelid = ANY (ids) AND tgfoid::regproc::text ~ 'RI_FKey_(cascade|set)' AND %2
            ORDER BY 1) FROM levels),
    reached AS (SELECT unnest(ids) FROM levels),
    called AS (
        SELECT oid FROM pg_proc WHERE proname = ANY (%3)
        UNION SELECT tgfoid FROM pg_trigger WHERE tgrelid = ANY (ARRAY(TABLE reached)) AND %2
        UNION SELECT (regexp_matches(ev_action::text, ':funcid ([0-9]+)', 'g'))[1]::oid
        FROM pg_rewrite WHERE ev_class = ANY (ARRAY(TABLE reached)))
    SELECT 1 FROM pg_proc WHERE oid = ANY (ARRAY(TABLE called)) AND provolatile = 'v'
    AND (pronamespace <> 'pg_catalog'::regnamespace OR proname ~ '^set|advisory|^lo_|notify'))";

QString nameArray(const QStringList &names)
{
    QStringList literals;
    for (const QString &name : names)
        literals << 'E' + quoteString(QString(name).replace('\\', "\\\\"));
    return "ARRAY[" + literals.join(',') + "]::name[]";
}

} // namespace

bool PostgresFunctions::mayHaveEffects(const Statement &statement,
                                       const std::function<bool(const QString &)> &findsRows)
{
    QStringList names;
    QStringList calls;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const Token &name = statement.at(i);
        if (!name.isName())
            continue;
        names << (name.type == Token::Word ? name.text.toLower() : name.content());
        if (statement.at(i + 1).is("("))
            calls << names.last();
    }
    if (!m_byNames.contains({names, calls})) {
        const char *writes = isPlainQuery(statement) ? "false" : "true";
        m_byNames.insert({names, calls},
                         findsRows(QString(effectsQuery).arg(nameArray(names), writes, nameArray(calls))));
    }
    return m_byNames.value({names, calls});
}

} // namespace rowcall
