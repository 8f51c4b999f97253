#include "model/sql/names.h"

#include "model/data/error.h"
#include "model/data/wording.h"
#include "model/sql/keywords.h"
#include "model/sql/lexer.h"

namespace rowcall {

QString quoteName(const QString &name)
{
    return '"' + QString(name).replace('"', "\"\"") + '"';
}

QString quoteName(const QStringList &parts)
{
    QStringList quoted;
    for (const QString &part : parts)
        quoted << quoteName(part);
    return quoted.join('.');
}

QString quoteNameIfNeeded(const QString &name)
{
    const Tokens tokens = tokenize(name);
    return tokens.size() == 1 && tokens.first().type == Token::Word && !isSqlKeyword(name) ? name
                                                                                           : quoteName(name);
}

QString quoteString(const QString &text)
{
    return '\'' + QString(text).replace('\'', "''") + '\'';
}

QStringList parseName(const QString &text)
{
    Tokens tokens = tokenize(text);
    tokens.removeIf([](const Token &token) { return token.type == Token::Space; });
    QStringList parts;
    bool valid = tokens.size() % 2 == 1 && !text.contains(QChar::Null);
    for (qsizetype i = 0; valid && i < tokens.size(); i += 2) {
        parts << tokens[i].content();
        valid = tokens[i].isName() && tokens[i].closed && !parts.last().isEmpty()
                && (i == 0 || tokens[i - 1].is("."));
    }
    if (!valid) {
        throw Error(Tr::tr("“%1” is not a name. Put backticks around a part that starts with a digit or has "
                           "other characters than letters, digits and _.")
                        .arg(abridged(text, 80)));
    }
    return parts;
}

} // namespace rowcall
