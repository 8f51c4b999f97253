#include "model/warehouse/local/databricks_forms.h"

#include "model/sql/names.h"
#include "model/sql/token_span.h"

namespace rowcall {
namespace {

std::optional<Statement> translateUse(const Statement &statement)
{
    const Token &name = statement.at(2);
    if (!statement.at(0).is("use") || !(name.isName() || name.type == Token::String))
        return std::nullopt;
    Statement use = statement.slice(0, 1);
    if (statement.at(1).is("catalog") && statement.size() == 3) {
        if (name.content().compare("main", Qt::CaseInsensitive) == 0)
            throw Error(Tr::tr("DuckDB reserves the name main, so no catalog has it. The default catalog is "
                               "called workspace."),
                        name.position);
        use.append(quoteName(QStringList{name.content(), "main"}), name.position);
    } else if (statement.at(1).is("schema") || statement.at(1).is("database")) {
        use.append(statement.slice(2, statement.size()));
    } else {
        return std::nullopt;
    }
    return use;
}

std::optional<Statement> withoutUsingDelta(const Statement &statement)
{
    if (!statement.at(0).is("create"))
        return std::nullopt;
    const qsizetype clause = statement.findOuter("using");
    const qsizetype table = statement.findOuter("table");
    const qsizetype query = statement.findOuter("as");
    if (clause < 0 || !statement.at(clause + 1).is("delta") || table < 0 || (query >= 0 && query < clause))
        return std::nullopt;
    Statement plain = statement.slice(0, clause);
    plain.append(statement.slice(clause + 2, statement.size()));
    return plain;
}

bool startsQuery(const Token &token)
{
    return token.is("select") || token.is("with") || token.is("from") || token.is("values") || token.is("(");
}

// The new rows are staged first, because their query may read the table that they replace.
QList<Statement> expandInsertOverwrite(const Statement &statement, qsizetype insert)
{
    const qsizetype position = statement.at(insert).position;
    const qsizetype nameStart = insert + (statement.at(insert + 2).is("table") ? 3 : 2);
    qsizetype nameEnd = nameStart + 1;
    while (statement.at(nameEnd).is("."))
        nameEnd += 2;
    if (statement.at(nameEnd).is("partition")) {
        throw Error(
            Tr::tr("Local tables have no partitions. DELETE the rows to replace, then INSERT the new ones."),
            statement.at(nameEnd).position);
    }
    const bool byName = statement.at(nameEnd).is("by");
    const bool listsColumns = statement.at(nameEnd).is("(") && !startsQuery(statement.at(nameEnd + 1));
    const qsizetype queryStart = byName         ? nameEnd + 2
                                 : listsColumns ? statement.closing(nameEnd) + 1
                                                : nameEnd;
    const Statement table = statement.slice(nameStart, nameEnd);
    // What is known of a statement's markers is kept by its text, so each table has its own.
    const QString stagingTable =
        "temp.main.rowcall_overwrite_" + QString::number(qHash(textOf(statement, {nameStart, nameEnd})), 16);
    Statement query = statement.slice(0, insert);
    query.append("SELECT * FROM (", position);
    query.append(statement.slice(queryStart, statement.size()));
    query.append(")", position);

    QList<Statement> steps;
    const auto addStep = [&](const QString &before, const Statement &middle, const QString &after = {}) {
        Statement &step = steps.emplace_back();
        step.append(before.arg(stagingTable), position);
        step.append(middle);
        step.append(after, position);
    };
    if (byName) {
        // This adds no row, but holds the markers to the columns that their values end in.
        steps << table.within("INSERT INTO", "BY NAME");
        steps.last().append(query);
        steps.last().append("LIMIT 0", position);
        addStep("CREATE TEMP TABLE %1 AS", query);
    } else {
        Statement columns = listsColumns ? statement.slice(nameEnd + 1, queryStart - 1) : Statement();
        columns.append(listsColumns ? "FROM" : "* FROM", position);
        columns.append(table);
        addStep("CREATE TEMP TABLE %1 AS SELECT", columns, "LIMIT 0");
        addStep("INSERT INTO %1", insert == 0 ? statement.slice(queryStart, statement.size()) : query);
    }
    Statement &clear = steps.emplace_back();
    clear.append("DELETE FROM", position);
    clear.append(table);
    Statement &fill = steps.emplace_back();
    fill.append("INSERT INTO", position);
    fill.append(table);
    fill.append(QString("BY NAME SELECT * FROM %1").arg(stagingTable), position);
    addStep("DROP TABLE %1", {});
    return steps;
}

} // namespace

QList<Statement> toDuckStatements(const Statement &statement)
{
    if (std::optional<Statement> use = translateUse(statement))
        return {*use};
    if (std::optional<Statement> create = withoutUsingDelta(statement))
        return {*create};
    const qsizetype insert = statement.at(0).is("with") ? statement.findOuter("insert") : 0;
    if (statement.at(insert).is("insert") && statement.at(insert + 1).is("overwrite"))
        return expandInsertOverwrite(statement, insert);
    return {statement};
}

std::optional<CreateCatalog> readCreateCatalog(const Statement &statement)
{
    if (!statement.startsWith({"create", "catalog"}))
        return std::nullopt;
    const bool ifNotExists = statement.startsWith({"create", "catalog", "if", "not", "exists"});
    const qsizetype name = ifNotExists ? 5 : 2;
    if (!statement.at(name).isName() || statement.size() != name + 1)
        throw Error(Tr::tr("Write CREATE CATALOG [IF NOT EXISTS] name."), statement.at(0).position);
    return CreateCatalog{statement.at(name).content(), ifNotExists};
}

} // namespace rowcall
