#include "model/sql/names.h"

#include "model/data/error.h"
#include "model/data/wording.h"
#include "model/sql/keywords.h"
#include "model/sql/lexer.h"

namespace rowcall {
namespace {

QString folded(const QString &name, NameStyle::Folding folding)
{
    QString result = name;
    // Servers leave other letters than A to Z alone.
    for (QChar &letter : result) {
        if (folding != NameStyle::Kept && letter.unicode() < 128)
            letter = folding == NameStyle::Lower ? letter.toLower() : letter.toUpper();
    }
    return result;
}

} // namespace

QString NameStyle::quoted(const QStringList &parts) const
{
    QStringList all;
    for (const QString &part : parts) {
        if (!part.isEmpty())
            all << quote + QString(part).replace(quote, QString(2, quote)) + quote;
    }
    return all.join('.');
}

QString TableName::readable(const NameStyle &style) const
{
    QStringList all;
    for (const QString &part : parts()) {
        if (!part.isEmpty())
            all << quoteNameIfNeeded(part, style);
    }
    return all.join('.');
}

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

QString quoteNameIfNeeded(const QString &name, const NameStyle &style)
{
    const Tokens tokens = tokenize(name);
    const bool isWord = tokens.size() == 1 && tokens.first().type == Token::Word && !isSqlKeyword(name);
    return isWord && folded(name, style.folding) == name ? name : style.quoted({name});
}

QString quoteString(const QString &text)
{
    return '\'' + QString(text).replace('\'', "''") + '\'';
}

QStringList parseName(const QString &text, NameStyle::Folding folding)
{
    Tokens tokens = tokenize(text);
    tokens.removeIf([](const Token &token) { return token.type == Token::Space; });
    QStringList parts;
    bool valid = tokens.size() % 2 == 1 && !text.contains(QChar::Null);
    for (qsizetype i = 0; valid && i < tokens.size(); i += 2) {
        parts << (tokens[i].type == Token::Word ? folded(tokens[i].text, folding) : tokens[i].content());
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
