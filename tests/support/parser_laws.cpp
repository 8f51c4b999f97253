#include "tests/support/parser_laws.h"

#include "model/data/json.h"
#include "model/databricks/yaml.h"
#include "model/job/template.h"
#include "model/notebook/notebook.h"
#include "model/notebook/widgets.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/rendered_sql.h"
#include "model/sql/statement_effect.h"
#include "model/table/clipboard.h"

namespace rowcall::test {
namespace {

template <typename Work>
auto unlessRefused(Work work) -> std::optional<decltype(work())>
{
    try {
        return work();
    } catch (const Error &) {
        return std::nullopt;
    }
}

QString sqlLaw(const QString &text)
{
    for (const Dialect dialect : {Dialect::DuckDb, Dialect::Standard, Dialect::Spark, Dialect::MySql,
                                  Dialect::Sqlite, Dialect::TransactSql, Dialect::Unknown}) {
        QString covered;
        for (const Token &token : tokenize(text, dialect)) {
            if (token.text.isEmpty() || token.position != covered.size())
                return "Tokens follow one another.";
            covered += token.text;
            token.content();
        }
        if (covered != text)
            return "Tokens cover the text.";
        const Script script = unlessRefused([&] { return Script(text, dialect); }).value_or(Script());
        for (const Statement &statement : script.statements()) {
            effectOf(statement);
            isPlainQuery(statement);
            soleTableByWords(statement);
            unlessRefused([&] {
                return resolveIdentifiers(statement,
                                          [&text](const Statement &) { return Value::text(text); });
            });
            const RenderedSql sql(statement, [](qsizetype) { return "$1"; }, Dialect::Standard);
            if (!text.contains(':') && !text.contains(sql.text()))
                return "A server gets a statement as it is written.";
        }
    }
    const bool canBeName = !text.isEmpty() && !text.contains(QChar::Null);
    return canBeName && parseName(quoteName(text)) != QStringList(text) ? "A quoted name reads back." : "";
}

QString referencesLaw(const QString &text)
{
    unlessRefused([&text] { return Template(text); });
    const Template parsed = Template::lenient(text);
    if (parsed.replaced(
            [&text](const Reference &reference) { return text.mid(reference.position, reference.length); })
        != text)
        return "References stand where they say.";
    for (const Reference &reference : parsed.references()) {
        const Template again = Template::lenient(reference.spelled());
        if (!again.isOneReference() || again.references().first().path != reference.path)
            return "A reference reads back from its spelling.";
    }
    return {};
}

QString clipboardLaw(const QString &text)
{
    QMimeData pasted;
    pasted.setText(text);
    const QList<TextRow> rows =
        unlessRefused([&pasted] { return fromMimeData(pasted); }).value_or(CellBlock()).rows;
    if (rows.isEmpty())
        return {};
    const qsizetype width = std::ranges::max(rows, {}, &TextRow::size).size();
    const std::unique_ptr<QMimeData> copied =
        toMimeData(rows, QList<Type>(width, Type(Kind::Text)), QLocale::c());
    return fromMimeData(*copied).rows == rows ? "" : "Cells survive a copy within Rowcall.";
}

QString notebookLaw(const QString &text)
{
    for (const char *path : {"a.py", "a.sql", "a.ipynb"}) {
        const QString headed = QString(path).endsWith("py") ? "# Databricks notebook source\n" + text : text;
        for (const QString &source : {text, headed}) {
            const std::optional<Notebook> notebook =
                unlessRefused([&] { return Notebook::parse(path, source); });
            if (!notebook)
                continue;
            widgetsIn(path, source);
            const Notebook saved = Notebook::parse(path, notebook->toText());
            const auto content = [](const NotebookCell &cell) { return cell.text.simplified(); };
            if (!std::ranges::equal(notebook->cells, saved.cells, {}, content, content))
                return "Saving a notebook keeps its cells.";
        }
    }
    return {};
}

QString yamlLaw(const QString &text)
{
    const std::optional<Value> value = unlessRefused([&text] { return parseYaml(text); });
    if (!value)
        return {};
    // yaml-cpp writes the code points that Unicode reserves as non-characters as U+FFFD.
    const QString json = QString::fromUtf8(toJson(*value));
    if (std::ranges::any_of(json.toUcs4(), [](char32_t c) { return QChar::isNonCharacter(c); }))
        return {};
    return QString::fromUtf8(toJson(parseYaml(toYaml(*value)))) == json ? ""
                                                                        : "YAML reads back as it is written.";
}

} // namespace

const QMap<QString, ParserLaw> &parserLaws()
{
    static const QMap<QString, ParserLaw> laws{{"sql", sqlLaw},
                                               {"references", referencesLaw},
                                               {"clipboard", clipboardLaw},
                                               {"notebook", notebookLaw},
                                               {"yaml", yamlLaw}};
    return laws;
}

} // namespace rowcall::test
