#pragma once

#include <QStringList>

namespace rowcall {

constexpr auto localWarehouseId = "local";

/// How a warehouse quotes a name, and what it makes of the letters of one without quotes.
struct NameStyle
{
    enum Folding { Kept, Lower, Upper };

    QChar quote = '"';
    Folding folding = Kept;

    /// Empty parts are left out.
    QString quoted(const QStringList &parts) const;

    bool operator==(const NameStyle &) const = default;
};

QString quoteName(const QString &name);
/// The parts quoted and joined by dots.
QString quoteName(const QStringList &parts);
/// For SQL that people will read.
QString quoteNameIfNeeded(const QString &name, const NameStyle &style = {});
QString quoteString(const QString &text);

/// The parts of a name such as a.b or `my catalog`.b. Throws if `text` is anything else.
QStringList parseName(const QString &text, NameStyle::Folding folding = NameStyle::Kept);

struct TableName
{
    QString catalog;
    QString schema;
    QString table;
    QString warehouse = localWarehouseId;

    bool isLocal() const { return warehouse == localWarehouseId; }
    QStringList parts() const { return {catalog, schema, table}; }
    QString quoted() const { return quoteName(parts()); }
    /// All parts, quoted only where they have to be.
    QString readable(const NameStyle &style = {}) const;
    /// "schema.table", for labels.
    QString brief() const { return schema.isEmpty() ? table : schema + '.' + table; }

    bool operator==(const TableName &) const = default;
};

} // namespace rowcall
