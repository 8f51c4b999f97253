#include "model/warehouse/completion.h"

#include "model/sql/keywords.h"
#include "model/sql/lexer.h"

namespace rowcall {
namespace {

constexpr qsizetype maxCompletedLength = 200'000;

struct MentionedTable
{
    CatalogEntry entry;
    QString alias;
};

QList<MentionedTable> tablesIn(const Catalog &catalog, const QString &sql)
{
    Tokens tokens = tokenize(sql);
    tokens.removeIf([](const Token &token) { return token.isBlank(); });
    QList<MentionedTable> tables;
    for (qsizetype i = 1; i < tokens.size(); ++i) {
        const Token &before = tokens[i - 1];
        if (!before.is("from") && !before.is("join") && !before.is("into") && !before.is("update")
            && !before.is("table"))
            continue;
        QStringList name{tokens[i].content()};
        for (; tokens.value(i + 1).is("."); i += 2)
            name << tokens.value(i + 2).content();
        if (const std::optional<CatalogEntry> entry = catalog.find(name))
            tables.append({*entry, tokens.value(i + (tokens.value(i + 1).is("as") ? 2 : 1)).content()});
    }
    return tables;
}

bool same(const QString &first, const QString &second)
{
    return first.compare(second, Qt::CaseInsensitive) == 0;
}

} // namespace

QStringList sqlCompletions(const Catalog &catalog, const QString &before, const QString &all)
{
    if (all.size() > maxCompletedLength)
        return {};
    const Tokens tokens = tokenize(before);
    const Token last = tokens.value(tokens.size() - 1);
    if (!last.closed || (last.type == Token::Comment && last.text.startsWith("--"))
        || last.type == Token::Number || last.is(":"))
        return {};
    QStringList qualifier;
    for (qsizetype i = tokens.size() - 1; i > 0 && tokens[i].is(".") && tokens[i - 1].isName(); i -= 2)
        qualifier.prepend(tokens[i - 1].content());

    QStringList names;
    for (const MentionedTable &table : tablesIn(catalog, all)) {
        if (qualifier.isEmpty() || same(qualifier.last(), table.alias)
            || same(qualifier.last(), table.entry.name.table)) {
            for (const CatalogColumn &column : table.entry.columns)
                names << column.name;
        }
    }
    for (const CatalogEntry &entry : catalog.entries) {
        const auto &[catalogName, schema, table, warehouse] = entry.name;
        const bool inDefault = catalogName == catalog.defaultCatalog;
        if (qualifier.isEmpty())
            names << catalogName
                  << (!inDefault                        ? QString()
                      : schema == catalog.defaultSchema ? table
                                                        : schema);
        if (qualifier.size() == 1 && same(qualifier[0], catalogName))
            names << schema;
        if (!qualifier.isEmpty() && same(qualifier.last(), schema)
            && (qualifier.size() == 1 ? inDefault : same(qualifier[0], catalogName)))
            names << table;
    }
    names.removeAll(QString());
    names.removeDuplicates();
    for (QString &name : names)
        name = quoteNameIfNeeded(name);
    return qualifier.isEmpty() ? names + sqlKeywords() : names;
}

} // namespace rowcall
