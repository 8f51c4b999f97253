#include "model/warehouse/postgres/postgres_functions.h"

#include "model/sql/names.h"

namespace rowcall {

bool PostgresFunctions::mayHaveEffects(const Statement &statement,
                                       const std::function<bool(const QString &)> &findsRows)
{
    QStringList calls;
    for (qsizetype i = 0; i + 1 < statement.size(); ++i) {
        const Token &name = statement.at(i);
        if (name.isName() && statement.at(i + 1).is("("))
            calls << (name.type == Token::Word ? name.text.toLower() : name.content());
    }
    if (!calls.isEmpty() && !m_byCalls.contains(calls)) {
        QStringList literals;
        for (const QString &call : std::as_const(calls))
            literals << 'E' + quoteString(QString(call).replace('\\', "\\\\"));
        // Only a volatile function can write or leave state. Of the built-in ones, few do.
        m_byCalls.insert(
            calls,
            findsRows(
                "SELECT 1 FROM pg_proc WHERE proname IN (" + literals.join(',')
                + ") AND provolatile = 'v' AND "
                  "(pronamespace <> 'pg_catalog'::regnamespace OR proname ~ '^set|advisory|^lo_|notify')"));
    }
    return m_byCalls.value(calls);
}

} // namespace rowcall
