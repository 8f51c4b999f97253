#include "model/warehouse/local/statement_effect.h"

namespace rowcall {
namespace {

using Words = std::initializer_list<const char *>;

bool isOneOf(const Token &token, Words words)
{
    return std::ranges::any_of(words, [&token](const char *word) { return token.is(word); });
}

bool mentions(const Statement &statement, Words words)
{
    return std::ranges::any_of(statement.tokens, [words](const Token &token) {
        return token.isName() && isOneOf({.type = Token::Word, .text = token.content()}, words);
    });
}

/// The keyword that says what the statement does, past any WITH clause.
const Token &verbOf(const Statement &statement)
{
    if (!statement.at(0).is("with"))
        return statement.at(0);
    for (qsizetype open = statement.findOuter("("); open >= 0;) {
        const qsizetype close = statement.closing(open);
        if (close < 0)
            break;
        if (!isOneOf(statement.at(close + 1), {"as", ",", "using"}))
            return statement.at(close + 1);
        open = statement.findOuter("(", close + 1);
    }
    return statement.at(0);
}

bool setsGlobalOption(const Statement &statement)
{
    if (statement.at(0).is("pragma") && !statement.at(2).is("="))
        return false;
    const Token option{.type = Token::Word, .text = statement.at(1).content()};
    return !isOneOf(
        option, {"session", "local", "variable", "schema", "search_path", "time", "timezone", "calendar"});
}

} // namespace

StatementEffect &StatementEffect::operator|=(const StatementEffect &other)
{
    isQuery |= other.isQuery;
    writes |= other.writes;
    takesTurns |= other.takesTurns;
    changesCatalog |= other.changesCatalog;
    controlsTransaction |= other.controlsTransaction;
    leavesSessionState |= other.leavesSessionState;
    changesWholeWarehouse |= other.changesWholeWarehouse;
    writesFiles |= other.writesFiles;
    return *this;
}

StatementEffect effectOf(const Statement &statement)
{
    if (statement.at(0).is("explain")) {
        qsizetype start = 1;
        while (isOneOf(statement.at(start), {"analyze", "analyse", "verbose"}))
            ++start;
        if (statement.at(start).is("(") && isOneOf(statement.at(start + 1), {"analyze", "analyse", "format"}))
            start = std::max(start, statement.closing(start)) + 1;
        return effectOf(statement.slice(start, statement.size()));
    }

    const Token &verb = verbOf(statement);
    StatementEffect effect;
    if (isOneOf(verb, {"select", "from", "(", "values", "table", "describe", "desc", "show", "summarize",
                       "pivot", "unpivot"})) {
        effect.isQuery = true;
    } else if (isOneOf(verb, {"insert", "update", "delete", "truncate", "merge", "copy", "export"})) {
        effect.writes = true;
        effect.takesTurns = verb.is("merge") || (verb.is("insert") && mentions(statement, {"overwrite"}));
        effect.writesFiles = verb.is("export") || (verb.is("copy") && statement.findOuter("to") >= 0);
    } else if (isOneOf(verb, {"create", "drop", "alter", "comment"})) {
        effect.writes = effect.changesCatalog = true;
        effect.writesFiles = statement.startsWith({"create", "catalog"});
        effect.changesWholeWarehouse = mentions(statement.slice(0, 5), {"secret"})
                                       && !mentions(statement.slice(0, 5), {"table", "view", "schema"});
    } else if (isOneOf(verb, {"begin", "start", "commit", "end", "rollback", "abort"})) {
        effect.controlsTransaction = true;
    } else if (isOneOf(verb, {"use", "set", "reset", "pragma"})) {
        effect.leavesSessionState = effect.changesCatalog = true;
        effect.changesWholeWarehouse = !verb.is("use") && setsGlobalOption(statement);
    } else {
        effect.writes = effect.leavesSessionState = effect.changesCatalog = true;
        effect.changesWholeWarehouse = isOneOf(verb, {"attach", "detach", "install", "load"})
                                       || statement.startsWith({"force", "install"});
    }
    // PIVOT keeps its column list in a temporary type.
    effect.leavesSessionState |= mentions(statement, {"temp", "temporary", "setseed", "pivot"});
    return effect;
}

StatementEffect effectOf(const Script &script)
{
    StatementEffect effect;
    for (const Statement &statement : script.statements())
        effect |= effectOf(statement);
    return effect;
}

} // namespace rowcall
