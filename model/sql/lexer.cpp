#include "model/sql/lexer.h"

#include "model/sql/keywords.h"

namespace rowcall {
namespace {

/// Keywords that an expression may follow, and that can never be a name.
bool isReservedLeadIn(const QString &word)
{
    static const QSet<QString> words = wordSet(
        "all and any array as both case default distinct else for from having ilike in into is join leading "
        "like limit not offset on or placing qualify returning select some table then to trailing using when "
        "where");
    return words.contains(word.toLower());
}

/// Keywords that an expression may follow, but that also serve as names.
bool isUnreservedLeadIn(const QString &word)
{
    static const QSet<QString> words = wordSet(
        "between by catalog escape first glob groups if interval next range rows sample schema values zone");
    return words.contains(word.toLower());
}

bool startsWord(QChar letter)
{
    return letter.isLetter() || letter == '_' || (letter.unicode() > 127 && !letter.isSpace());
}

bool continuesWord(QChar letter)
{
    return startsWord(letter) || letter.isDigit();
}

QChar closingQuoteFor(QChar opening)
{
    return opening == '[' ? u']' : opening;
}

/// Where dialects differ.
struct LexicalRules
{
    /// A backslash escapes in every string, and "x" is a string.
    bool backslashStrings = false;
    /// The letter before a quote that turns those escapes on or off.
    QChar escapePrefix;
    bool dollarStrings = false;
    bool bracketNames = false;
    bool nestedComments = true;
    bool returnEndsComment = true;
    /// # starts a comment, -- does only before a space, and /*! … */ is run.
    bool mySqlComments = false;
};

LexicalRules rulesOf(Dialect dialect)
{
    switch (dialect) {
    case Dialect::Spark:
        return {.backslashStrings = true, .escapePrefix = 'r'};
    case Dialect::MySql:
        return {.backslashStrings = true,
                .nestedComments = false,
                .returnEndsComment = false,
                .mySqlComments = true};
    case Dialect::Sqlite:
        return {.bracketNames = true, .nestedComments = false, .returnEndsComment = false};
    case Dialect::TransactSql:
        return {.bracketNames = true};
    default:
        return {.escapePrefix = 'e', .dollarStrings = true};
    }
}

class Lexer
{
public:
    Lexer(const QString &sql, Dialect dialect)
        : m_sql(sql)
        , m_dialect(dialect)
        , m_rules(rulesOf(dialect))
    {
    }

    Tokens run()
    {
        while (m_at < m_sql.size()) {
            Token token;
            token.position = m_at;
            m_closed = true;
            token.type = scan();
            token.closed = m_closed;
            token.text = m_sql.sliced(token.position, m_at - token.position);
            if (!token.isBlank())
                remember(token);
            m_tokens << token;
        }
        return m_tokens;
    }

private:
    enum class Bracket { Round, Subscript, Literal };

    QChar peek(qsizetype ahead = 0) const
    {
        return m_at + ahead < m_sql.size() ? m_sql[m_at + ahead] : QChar();
    }

    template <typename Predicate>
    void skipWhile(Predicate accepts)
    {
        while (m_at < m_sql.size() && accepts(m_sql[m_at]))
            ++m_at;
    }

    Token::Type scan()
    {
        const QChar first = peek();
        const QChar second = peek(1);
        if (first.isSpace()) {
            skipWhile([](QChar letter) { return letter.isSpace(); });
            return Token::Space;
        }
        if (startsLineComment()) {
            skipWhile([this](QChar letter) {
                return letter != '\n' && (letter != '\r' || !m_rules.returnEndsComment);
            });
            return Token::Comment;
        }
        if (first == '/' && second == '*')
            return scanBlockComment();
        if (first == '\'' || first == '"' || first == '`' || (first == '[' && m_rules.bracketNames))
            return scanQuoted(m_rules.backslashStrings && first != '`');
        if (first.toLower() == m_rules.escapePrefix && startsString(second)) {
            ++m_at;
            return scanQuoted(!m_rules.backslashStrings);
        }
        if (first == '$' && m_rules.dollarStrings && scanDollarString())
            return Token::String;
        if (first.isDigit()) {
            skipWhile([](QChar letter) { return continuesWord(letter) || letter == '.'; });
            return Token::Number;
        }
        if (startsWord(first)) {
            skipWhile([](QChar letter) { return continuesWord(letter) || letter == '$'; });
            return Token::Word;
        }
        if (first == ':' && startsWord(second) && colonStartsMarker()) {
            ++m_at;
            skipWhile(continuesWord);
            return Token::Marker;
        }
        m_at += first == second && (first == ':' || first == '|') ? 2 : 1;
        return Token::Symbol;
    }

    bool startsString(QChar quote) const
    {
        return quote == '\'' || (quote == '"' && m_rules.backslashStrings);
    }

    bool startsLineComment() const
    {
        const bool hasDashes = peek() == '-' && peek(1) == '-';
        return m_rules.mySqlComments ? peek() == '#' || (hasDashes && peek(2) <= u' ') : hasDashes;
    }

    Token::Type scanBlockComment()
    {
        const bool isRun = m_rules.mySqlComments && (peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!'));
        int depth = 0;
        do {
            const bool opens = peek() == '/' && peek(1) == '*' && (depth == 0 || m_rules.nestedComments);
            const int change = opens ? 1 : peek() == '*' && peek(1) == '/' ? -1 : 0;
            depth += change;
            m_at += change == 0 ? 1 : 2;
        } while (depth > 0 && m_at < m_sql.size());
        m_closed = depth == 0;
        return isRun && m_closed ? Token::Symbol : Token::Comment;
    }

    Token::Type scanQuoted(bool backslashEscapes)
    {
        const QChar opening = m_sql[m_at++];
        const QChar quote = closingQuoteFor(opening);
        m_closed = false;
        while (m_at < m_sql.size() && !m_closed) {
            const bool escape = (peek() == quote && peek(1) == quote) || (backslashEscapes && peek() == '\\');
            m_closed = !escape && peek() == quote;
            m_at = std::min(m_at + (escape ? 2 : 1), m_sql.size());
        }
        return startsString(opening) ? Token::String : Token::QuotedName;
    }

    bool scanDollarString()
    {
        qsizetype length = 1;
        while (length == 1 ? startsWord(peek(length)) : continuesWord(peek(length)))
            ++length;
        if (peek(length) != '$')
            return false;
        const QStringView tag = QStringView(m_sql).sliced(m_at, length + 1);
        const qsizetype end = m_sql.indexOf(tag, m_at + tag.size());
        m_closed = end >= 0;
        m_at = m_closed ? end + tag.size() : m_sql.size();
        return true;
    }

    bool followsOperand(qsizetype position) const
    {
        switch (m_previous.type) {
        case Token::Space:
            return false;
        case Token::Word: {
            const bool touches = m_previous.position + m_previous.text.size() == position;
            return !isReservedLeadIn(m_previous.text) && (touches || !isUnreservedLeadIn(m_previous.text));
        }
        case Token::Symbol:
            return m_previous.is(")") || m_previous.is("]") || m_previous.is("}");
        default:
            return true;
        }
    }

    // After an operand a colon is DuckDB's own: a slice, a struct's key, a prefix alias or a lambda.
    bool colonStartsMarker() const
    {
        const Bracket bracket = m_brackets.isEmpty() ? Bracket::Round : m_brackets.last();
        if (bracket == Bracket::Subscript && m_previous.is("["))
            return false;
        // Servers have keywords of their own, and their only such colon touches its operand, as in json:key.
        if (m_dialect != Dialect::DuckDb && bracket == Bracket::Round)
            return m_previous.position + m_previous.text.size() < m_at || !followsOperand(m_at);
        return !followsOperand(m_at) || (bracket == Bracket::Round && m_previous.is(")"));
    }

    void remember(const Token &token)
    {
        if (token.is("("))
            m_brackets << Bracket::Round;
        else if (token.is("[") || token.is("{"))
            m_brackets << (token.is("[") && followsOperand(token.position) ? Bracket::Subscript
                                                                           : Bracket::Literal);
        else if ((token.is(")") || token.is("]") || token.is("}")) && !m_brackets.isEmpty())
            m_brackets.removeLast();
        m_previous = token;
    }

    const QString &m_sql;
    Dialect m_dialect;
    LexicalRules m_rules;
    qsizetype m_at = 0;
    bool m_closed = true;
    Token m_previous;
    QList<Bracket> m_brackets;
    Tokens m_tokens;
};

} // namespace

bool Token::is(const char *spelling) const
{
    return (type == Word || type == Symbol)
           && text.compare(QLatin1String(spelling), Qt::CaseInsensitive) == 0;
}

bool Token::isOneOf(std::initializer_list<const char *> spellings) const
{
    return std::ranges::any_of(spellings, [this](const char *spelling) { return is(spelling); });
}

QString Token::content() const
{
    if (type == Marker)
        return text.sliced(1);
    if (type != QuotedName && !(type == String && text.startsWith('\'')))
        return text;
    const QString quote = closingQuoteFor(text.front());
    return text.mid(1, text.size() - (closed ? 2 : 1)).replace(quote + quote, quote);
}

Tokens tokenize(const QString &sql, Dialect dialect)
{
    return Lexer(sql, dialect).run();
}

} // namespace rowcall
