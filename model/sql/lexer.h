#pragma once

#include <QList>
#include <QString>

namespace rowcall {

/// Whose SQL a text is, which decides where its strings, comments and statements end.
enum class Dialect {
    DuckDb,
    Standard, ///< As PostgreSQL reads it.
    Spark,
    MySql, ///< And MariaDB.
    Sqlite,
    TransactSql,
    Unknown, ///< Of some other database behind ODBC.
};

/// A stretch of SQL text. The tokens of a text cover all of it, in order.
struct Token
{
    enum Type {
        Space,
        Comment,
        Word,
        QuotedName, ///< "name", `name` or [name]
        String,
        Number,
        Marker, ///< :name
        Symbol,
    };

    Type type = Space;
    qsizetype position = 0;
    QString text;
    bool closed = true; ///< False for a string, name or comment that runs into the end of the text.

    bool isBlank() const { return type == Space || type == Comment; }
    bool isName() const { return type == Word || type == QuotedName; }
    /// Whether this is the keyword or symbol `spelling`, in any letter case.
    bool is(const char *spelling) const;
    bool isOneOf(std::initializer_list<const char *> spellings) const;
    /// What the token stands for: a marker's name, or a name or plain string without its quotes.
    QString content() const;
};

using Tokens = QList<Token>;

/// Never fails: what is not valid SQL is left for the warehouse to reject.
Tokens tokenize(const QString &sql, Dialect dialect = Dialect::DuckDb);

} // namespace rowcall
