#include "model/sql/statement_effect.h"

namespace rowcall {
namespace {

/// The keyword that says what the statement does, past any WITH clause.
const Token &verbOf(const Statement &statement)
{
    if (!statement.at(0).is("with"))
        return statement.at(0);
    for (qsizetype open = statement.findOuter("("); open >= 0;) {
        const qsizetype close = statement.closing(open);
        if (close < 0)
            break;
        if (!statement.at(close + 1).isOneOf({"as", ",", "using"}))
            return statement.at(close + 1);
        open = statement.findOuter("(", close + 1);
    }
    return statement.at(0);
}

/// Several statements that travel as one, such as BEGIN … END.
bool isBlock(const Statement &statement)
{
    return !statement.at(0).is("create") && statement.findOuter(";") >= 0;
}

bool setsGlobalOption(const Statement &statement)
{
    if (statement.at(0).is("pragma") && !statement.at(2).is("="))
        return false;
    const Token option{.type = Token::Word, .text = statement.at(1).content()};
    return !option.isOneOf(
        {"session", "local", "variable", "schema", "search_path", "time", "timezone", "calendar"});
}

} // namespace

QString StatementEffect::whyItLasts() const
{
    return writesFiles           ? Tr::tr("It writes a file.")
           : controlsTransaction ? Tr::tr("It commits by itself.")
                                 : QString();
}

StatementEffect &StatementEffect::operator|=(const StatementEffect &other)
{
    isQuery |= other.isQuery;
    writes |= other.writes;
    outlastsSession |= other.outlastsSession;
    appendsToFiles |= other.appendsToFiles;
    changesCatalog |= other.changesCatalog;
    controlsTransaction |= other.controlsTransaction;
    leavesSessionState |= other.leavesSessionState;
    changesWholeWarehouse |= other.changesWholeWarehouse;
    writesFiles |= other.writesFiles;
    return *this;
}

bool createsTemporary(const Statement &statement)
{
    return statement.at(0).is("create")
           && statement.at(statement.at(1).is("or") ? 3 : 1)
                  .isOneOf({"temp", "temporary", "local", "global"});
}

bool beginsTransaction(const Statement &statement)
{
    return statement.at(0).isOneOf({"begin", "start"}) && !isBlock(statement);
}

bool endsTransaction(const Statement &statement)
{
    return statement.at(0).isOneOf({"commit", "end", "rollback", "abort"}) && statement.findOuter("to") < 0
           && !statement.at(1).is("prepared") && !isBlock(statement);
}

StatementEffect effectOf(const Statement &statement)
{
    if (isBlock(statement))
        return {.writes = true, .outlastsSession = true, .changesCatalog = true, .leavesSessionState = true};
    if (statement.at(0).is("explain")) {
        qsizetype start = 1;
        while (statement.at(start).isOneOf({"analyze", "analyse", "verbose"}))
            ++start;
        if (statement.at(start).is("(") && statement.at(start + 1).isOneOf({"analyze", "analyse", "format"}))
            start = std::max(start, statement.closing(start)) + 1;
        return effectOf(statement.slice(start, statement.size()));
    }

    const Token &verb = verbOf(statement);
    StatementEffect effect;
    if (verb.isOneOf({"select", "from", "(", "values", "table", "describe", "desc", "show", "summarize",
                      "pivot", "unpivot"})) {
        effect.isQuery = true;
    } else if (verb.isOneOf({"insert", "update", "delete", "truncate", "merge", "copy", "export"})) {
        effect.writes = true;
        effect.writesFiles = verb.is("export") || (verb.is("copy") && statement.findOuter("to") >= 0);
        effect.appendsToFiles =
            effect.writesFiles
            && statement.slice(std::max<qsizetype>(statement.findOuter("to"), 0), statement.size())
                   .mentions({"append"});
    } else if (verb.isOneOf({"create", "drop", "alter", "comment"})) {
        effect.writes = effect.changesCatalog = true;
        effect.writesFiles = statement.startsWith({"create", "catalog"});
        effect.changesWholeWarehouse = statement.slice(0, 5).mentions({"secret"})
                                       && !statement.slice(0, 5).mentions({"table", "view", "schema"});
    } else if (verb.isOneOf({"vacuum", "analyze", "analyse", "reindex", "grant", "revoke"})) {
        effect.writes = effect.changesCatalog = true;
    } else if (beginsTransaction(statement) || endsTransaction(statement)) {
        effect.controlsTransaction = true;
    } else if (verb.isOneOf({"use", "set", "reset", "pragma"})) {
        effect.leavesSessionState = effect.changesCatalog = true;
        effect.changesWholeWarehouse = !verb.is("use") && setsGlobalOption(statement);
    } else {
        effect.writes = effect.leavesSessionState = effect.changesCatalog = true;
        effect.changesWholeWarehouse = verb.isOneOf({"attach", "detach", "install", "load"})
                                       || statement.startsWith({"force", "install"});
    }
    effect.outlastsSession = effect.writes && !createsTemporary(statement);
    // PIVOT keeps its column list in a temporary type.
    effect.leavesSessionState |= statement.mentions({"temp", "temporary", "pg_temp", "setseed", "pivot"});
    return effect;
}

StatementEffect effectOf(const Script &script)
{
    StatementEffect effect;
    for (const Statement &statement : script.statements())
        effect |= effectOf(statement);
    return effect;
}

bool isPlainQuery(const Statement &statement)
{
    if (!statement.at(0).isOneOf({"select", "from", "with", "values", "table", "("}) || isBlock(statement))
        return false;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        // These also name functions, columns and row locks.
        const bool isVerb = statement.at(i - 1).isOneOf({"(", ")"}) && statement.at(i + 1).isName();
        if (statement.at(i).is("into") || (isVerb && statement.at(i).isOneOf({"update", "delete"}))
            || (statement.at(i).is("insert") && statement.at(i + 1).isName()))
            return false;
    }
    return true;
}

bool isPlainQuery(const Script &script)
{
    return script.statements().size() == 1 && isPlainQuery(script.statements().first());
}

QStringList soleTableByWords(const Statement &select)
{
    qsizetype at = select.findOuter("from");
    const auto has = [&select](const char *word) { return select.findOuter(word) >= 0; };
    if (!select.at(0).is("select") || at < 0
        || std::ranges::any_of(std::array{"union", "except", "intersect"}, has))
        return {};
    QStringList name;
    do {
        if (!select.at(++at).isName())
            return {};
        name << select.at(at++).text;
    } while (select.at(at).is("."));
    const auto endsSource = [&select](qsizetype index) {
        return index == select.size()
               || select.at(index).isOneOf({"where", "group", "order", "limit", "fetch"});
    };
    if (!endsSource(at))
        at += select.at(at).is("as") ? 2 : 1;
    return endsSource(at) ? name : QStringList();
}

} // namespace rowcall
