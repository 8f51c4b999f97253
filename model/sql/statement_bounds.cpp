#include "model/sql/statement_bounds.h"

namespace rowcall {
namespace {

/// Follows the blocks of one compound statement. A miscount cannot run a part of it: a piece that is cut
/// short, like one that runs on, is a syntax error.
class BlockTracker
{
public:
    BlockTracker(const Statement &script, Dialect dialect)
        : m_script(script)
        , m_dialect(dialect)
    {
    }

    bool isInside() const { return m_parentheses > 0 || !m_open.isEmpty(); }

    void take(qsizetype index)
    {
        const Token &token = m_script.at(index);
        m_parentheses += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (m_parentheses > 0 || token.type != Token::Word || m_script.at(index - 1).isOneOf({".", "@"}))
            return;
        if (opens(index))
            m_open.append({token.text.toLower().toLatin1(), token.is("case") && !startsStatement(index)});
        else if (token.is("end") && !m_open.isEmpty() && closes(index))
            m_open.removeLast();
    }

private:
    struct Block
    {
        QByteArray word;
        bool isExpression = false;
    };

    bool startsStatement(qsizetype index) const
    {
        const Token &previous = m_script.at(index - 1);
        if (previous.isOneOf({"then", "else"}))
            return m_open.isEmpty() || !m_open.last().isExpression;
        return index == 0 || previous.isOneOf({";", ")", "begin", "atomic", "do", "loop", "repeat", "row"});
    }

    bool opens(qsizetype index) const
    {
        const Token &token = m_script.at(index);
        const Token &next = m_script.at(index + 1);
        if (token.is("begin"))
            return m_dialect == Dialect::Standard ? next.is("atomic") : !isColumn(index);
        if (m_dialect != Dialect::MySql || m_script.at(index - 1).is("end"))
            return false;
        return token.isOneOf({"case", "loop", "while"}) || (token.is("repeat") && !next.is("("))
               || (token.is("for") && m_script.at(index + 2).is("in"))
               || (token.is("if") && isCondition(index));
    }

    bool closes(qsizetype index) const
    {
        const Block &block = m_open.last();
        const Token &next = m_script.at(index + 1);
        if (next.is(block.word.constData()))
            return true;
        const bool followsStatement = m_script.at(index - 1).isOneOf({";", "begin", "atomic"});
        if (block.isExpression)
            return !followsStatement;
        return block.word == "begin" && followsStatement
               && !next.isOneOf({"if", "case", "loop", "while", "for"});
    }

    /// BEGIN is not a reserved word.
    bool isColumn(qsizetype index) const
    {
        const Token &previous = m_script.at(index - 1);
        const Token &next = m_script.at(index + 1);
        return (previous.type == Token::Symbol && !previous.isOneOf({";", ")", ":"}))
               || (next.type == Token::Symbol && !next.is("("))
               || previous.isOneOf({"select", "where", "and", "or", "by", "of"});
    }

    /// Not the function IF(a, b, c), nor the IF [NOT] EXISTS of CREATE and DROP.
    bool isCondition(qsizetype index) const
    {
        if (m_script.at(index + 1).is("("))
            return m_script.slice(index + 2, m_script.closing(index + 1)).findOuter(",") < 0;
        const qsizetype word = index + (m_script.at(index + 1).is("not") ? 2 : 1);
        return !m_script.at(word).is("exists") || m_script.at(word + 1).is("(");
    }

    const Statement &m_script;
    Dialect m_dialect;
    int m_parentheses = 0;
    QList<Block> m_open;
};

/// Whether the statement at `first` creates or alters something whose body is made of statements.
bool definesRoutine(const Statement &script, qsizetype first)
{
    if (!script.at(first).isOneOf({"create", "alter"}))
        return false;
    for (qsizetype i = first + 1; i < script.size(); ++i) {
        const Token &token = script.at(i);
        if (token.isOneOf({"procedure", "proc", "function", "trigger", "event", "rule"}))
            return true;
        if (token.isOneOf({"table", "view", "index", "schema", "database", "as", ";"}))
            break;
    }
    return false;
}

bool isCompound(const Statement &script, qsizetype first, Dialect dialect)
{
    if (dialect == Dialect::DuckDb || dialect == Dialect::Spark)
        return false;
    const bool standsAlone = script.at(first).isOneOf({"if", "case", "loop", "while", "repeat", "for"})
                             || (script.at(first).is("begin") && script.at(first + 1).is("not"));
    return (dialect == Dialect::MySql && standsAlone) || definesRoutine(script, first);
}

/// The index of the semicolon that ends the statement at `first`, or the script's size.
qsizetype endOfStatement(const Statement &script, qsizetype first, Dialect dialect)
{
    // Spark has no transactions, and its block is the rest of the script.
    if (dialect == Dialect::Spark && script.at(first).is("begin"))
        return script.size();
    const bool hasBlocks = isCompound(script, first, dialect);
    BlockTracker blocks(script, dialect);
    qsizetype index = first;
    for (; index < script.size() && (!script.at(index).is(";") || blocks.isInside()); ++index) {
        if (hasBlocks)
            blocks.take(index);
    }
    return index;
}

QList<Statement> splitAtSemicolons(const Statement &script, Dialect dialect)
{
    QList<Statement> statements;
    for (qsizetype first = 0; first < script.size();) {
        const qsizetype end = endOfStatement(script, first, dialect);
        if (end > first)
            statements << script.slice(first, end);
        first = end + 1;
    }
    return statements;
}

/// Whether it has variables or blocks, whose ends only its database knows.
bool isProgram(const Statement &script)
{
    for (qsizetype i = 0; i < script.size(); ++i) {
        const Token &token = script.at(i);
        const Token &next = script.at(i + 1);
        const bool beginsTransaction = next.isOneOf({";", "tran", "transaction", "work", "distributed"});
        const bool isOfDefinition =
            next.is("exists") ? !script.at(i + 2).is("(") : next.is("not") && !script.at(i + 3).is("(");
        if (token.isOneOf({"declare", "while", "goto", "@"}) || (token.is("begin") && !beginsTransaction)
            || (token.is("if") && !isOfDefinition) || definesRoutine(script, i))
            return true;
    }
    return false;
}

/// GO on a line of its own ends a batch. SQL Server wants the semicolon after a MERGE.
QList<Statement> splitTransactSql(const Statement &script)
{
    const auto startsLine = [&script](qsizetype index) {
        return index == 0 || index == script.size() || script.gaps[index].contains('\n');
    };
    QList<Statement> statements;
    for (qsizetype first = 0, end = 0; end <= script.size(); ++end) {
        if (end < script.size() && !(script.at(end).is("go") && startsLine(end) && startsLine(end + 1)))
            continue;
        const Statement batch = script.slice(std::exchange(first, end + 1), end);
        statements += isProgram(batch) || batch.findOuter("merge") >= 0
                          ? QList{batch}
                          : splitAtSemicolons(batch, Dialect::TransactSql);
    }
    return statements;
}

/// Whether a semicolon follows, on its line, what some databases take for the start of a comment or a name.
bool hasUnclearSemicolon(const Statement &script)
{
    bool mayBeComment = false;
    int brackets = 0;
    for (qsizetype i = 0; i < script.size(); ++i) {
        const Token &token = script.at(i);
        mayBeComment = token.is("#") || (token.is("/") && script.at(i + 1).is("/"))
                       || (mayBeComment && !script.gaps[i].contains('\n'));
        brackets += token.is("[") ? 1 : token.is("]") ? -1 : 0;
        if (token.is(";") && (mayBeComment || brackets > 0))
            return true;
    }
    return false;
}

QList<Statement> splitUnknownSql(const Statement &script)
{
    QList<Statement> statements = splitAtSemicolons(script, Dialect::DuckDb);
    return statements.size() > 1 && (isProgram(script) || hasUnclearSemicolon(script)) ? QList{script}
                                                                                       : statements;
}

} // namespace

QList<Statement> statementsIn(const Statement &script, Dialect dialect)
{
    switch (dialect) {
    case Dialect::TransactSql:
        return splitTransactSql(script);
    case Dialect::Unknown:
        return splitUnknownSql(script);
    default:
        return splitAtSemicolons(script, dialect);
    }
}

} // namespace rowcall
