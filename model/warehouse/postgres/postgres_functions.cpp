#include "model/warehouse/postgres/postgres_functions.h"

#include "model/sql/names.h"
#include "model/sql/statement_effect.h"

namespace rowcall {
namespace {

/// Only a volatile function can write or leave state. Of the built-in ones, few do. A write reaches the
/// triggers of the tables behind a view, of partitions, and of the tables that refer to its rows.
constexpr auto effectsQuery = R"(
    WITH RECURSIVE reached (id) AS (
        SELECT oid FROM pg_class WHERE relname = ANY (%1)
        UNION SELECT id_behind FROM reached, LATERAL (
            SELECT refobjid FROM pg_rewrite JOIN pg_depend ON objid = pg_rewrite.oid
            WHERE ev_class = id AND classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass
            UNION ALL SELECT inhrelid FROM pg_inherits WHERE inhparent = id AND %2
            UNION ALL SELECT conrelid FROM pg_constraint
            WHERE confrelid = id AND (confdeltype, confupdtype) <> ('a', 'a') AND %2) behind (id_behind)),
    called (id) AS (
        SELECT oid FROM pg_proc WHERE proname = ANY (%3)
        UNION ALL SELECT tgfoid FROM reached JOIN pg_trigger ON tgrelid = id AND %2
        UNION ALL SELECT (regexp_matches(ev_action::text, ':funcid ([0-9]+)', 'g'))[1]::oid
        FROM reached JOIN pg_rewrite ON ev_class = id)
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
