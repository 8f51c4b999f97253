#pragma once

#include <QStringList>

namespace rowcall {

QString quoteName(const QString &name);
/// The parts quoted and joined by dots.
QString quoteName(const QStringList &parts);
/// For SQL that people will read.
QString quoteNameIfNeeded(const QString &name);
QString quoteString(const QString &text);

/// The parts of a name such as a.b or `my catalog`.b. Throws if `text` is anything else.
QStringList parseName(const QString &text);

struct TableName
{
    QString catalog;
    QString schema;
    QString table;

    QString quoted() const { return quoteName({catalog, schema, table}); }
    /// All three parts, quoted only where they have to be.
    QString readable() const
    {
        return quoteNameIfNeeded(catalog) + '.' + quoteNameIfNeeded(schema) + '.' + quoteNameIfNeeded(table);
    }
    /// "schema.table", for labels.
    QString brief() const { return schema + '.' + table; }

    bool operator==(const TableName &) const = default;
};

} // namespace rowcall
