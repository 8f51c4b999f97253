#include "model/warehouse/postgres/postgres_functions.h"

#include "model/sql/names.h"
#include "model/sql/statement_effect.h"

namespace rowcall {
namespace {

/// Only a volatile function can write or leave state. Of the built-in ones, few do. A write reaches the
/// triggers, defaults and checks of the tables behind a view, of partitions, and of the tables to which it
/// cascades. Any function may call a volatile one, and only its text shows that. Each level is one array,
/// which keeps the planner from expecting many rows and scanning the whole catalog.
constexpr auto effectsQuery = R"sql(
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
    expressions (tree) AS (
        SELECT ev_action::text FROM pg_rewrite WHERE ev_class = ANY (ARRAY(TABLE reached))
        UNION ALL SELECT concat(polqual, polwithcheck) FROM pg_policy WHERE polrelid = ANY (ARRAY(TABLE reached))
        UNION ALL SELECT adbin::text FROM pg_attrdef WHERE adrelid = ANY (ARRAY(TABLE reached)) AND %2
        UNION ALL SELECT conbin::text FROM pg_constraint WHERE conrelid = ANY (ARRAY(TABLE reached)) AND %2),
    written_in_sql AS (SELECT oid FROM pg_language WHERE lanname NOT IN ('c', 'internal')),
    calls (ids) AS (
        SELECT ARRAY(
            SELECT oid FROM pg_proc WHERE proname = ANY (%3)
            UNION SELECT tgfoid FROM pg_trigger WHERE tgrelid = ANY (ARRAY(TABLE reached)) AND %2
            UNION SELECT (regexp_matches(tree, ':funcid ([0-9]+)', 'g'))[1]::oid FROM expressions)
        UNION SELECT ARRAY(
            SELECT oid FROM pg_proc WHERE proname = ANY (ARRAY(
                SELECT unnest(ARRAY[word[1], lower(word[1])])::name FROM (
                    SELECT regexp_matches(pg_get_functiondef(oid), '([[:alnum:]_]+)"?[[:space:]]*[(]', 'g') FROM pg_proc
                    WHERE oid = ANY (ids) AND pronamespace <> 'pg_catalog'::regnamespace AND prolang IN (TABLE written_in_sql)
                ) AS words (word)))
            ORDER BY 1) FROM calls)
    SELECT 1 FROM pg_proc WHERE oid = ANY (ARRAY(SELECT unnest(ids) FROM calls)) AND provolatile = 'v'
    AND (prolang IN (TABLE written_in_sql) OR proname !~ '^(uuid_generate|gen_random)')
    AND (pronamespace <> 'pg_catalog'::regnamespace OR proname ~ '^set|advisory|^lo_|notify'))sql";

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
