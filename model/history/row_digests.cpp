#include "model/history/row_digests.h"

#include "model/data/value_text.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <numeric>

namespace rowcall {

namespace {

/// Spells a value so that a wider column or another time zone does not change it.
void appendNamedValue(QByteArray &bytes, const QByteArray &name, const Value &value)
{
    if (value.isNull())
        return;
    QByteArray text =
        value.kind() == Kind::TimestampTz ? QByteArray::number(qint64(value.count())) : toUtf8Text(value);
    if (value.type().isNumber() && text.contains('.') && !text.contains('e')) {
        while (text.endsWith('0'))
            text.chop(1);
        if (text.endsWith('.'))
            text.chop(1);
    }
    bytes.append(name).append(':').append(QByteArray::number(text.size())).append(':').append(text);
}

/// Digests chosen columns of each row.
class RowDigester
{
public:
    RowDigester(const RowSet &rows, const QStringList &names, QByteArray prefix)
        : m_rows(rows)
        , m_bytes(std::move(prefix))
        , m_prefixSize(m_bytes.size())
    {
        for (qsizetype column = 0; const Field &field : rows.columns()) {
            if (names.contains(field.name, Qt::CaseInsensitive))
                m_columns.emplace_back(field.name.toLower().toUtf8(), column);
            ++column;
        }
        std::ranges::sort(m_columns);
    }

    RowDigest of(qsizetype row)
    {
        const Values cells = m_rows.row(row);
        m_bytes.truncate(m_prefixSize);
        for (const auto &[name, column] : m_columns)
            appendNamedValue(m_bytes, name, cells[column]);
        m_hash.reset();
        m_hash.addData(m_bytes);
        const char *digest = m_hash.resultView().data();
        return {qFromBigEndian<qint64>(digest), qFromBigEndian<qint64>(digest + sizeof(qint64))};
    }

private:
    const RowSet &m_rows;
    std::vector<std::pair<QByteArray, qsizetype>> m_columns;
    QByteArray m_bytes;
    qsizetype m_prefixSize;
    // The quickest of Qt's, and nothing here is secret.
    QCryptographicHash m_hash{QCryptographicHash::Md5};
};

} // namespace

std::vector<std::pair<RowDigest, int>> sortedDigestsOf(const RowSet &rows, const NamedValues &parameters)
{
    NamedValues sorted = parameters;
    std::ranges::sort(sorted, {}, &NamedValues::value_type::first);
    QByteArray prefix;
    for (const auto &[name, value] : sorted)
        appendNamedValue(prefix, name.toUtf8(), value);
    RowDigester digester(rows, namesOf(rows.columns()), prefix + '\n');
    std::vector<std::pair<RowDigest, int>> digests;
    digests.reserve(rows.rowCount());
    for (int row = 0; row < rows.rowCount(); ++row)
        digests.emplace_back(digester.of(row), row);
    std::ranges::sort(digests);
    for (size_t first = 0, next = 1; next < digests.size(); ++next) {
        if (digests[next].first == digests[first].first)
            digests[next].first.second += qint64(next - first);
        else
            first = next;
    }
    return digests;
}

qint64 digestOfParameters(const NamedValues &parameters)
{
    RowSet oneRow(Fields(1));
    oneRow.append(Values(1));
    return sortedDigestsOf(oneRow, parameters).front().first.first;
}

std::vector<qint64> keyDigestsOf(const RowSet &rows, const QStringList &key)
{
    const QStringList columns = namesOf(rows.columns());
    const bool hasKey = !key.isEmpty() && std::ranges::all_of(key, [&columns](const QString &name) {
        return columns.contains(name, Qt::CaseInsensitive);
    });
    RowDigester digester(rows, hasKey ? key : columns, {});
    std::vector<qint64> digests(rows.rowCount());
    for (qsizetype row = 0; row < rows.rowCount(); ++row)
        digests[row] = digester.of(row).first;
    return digests;
}

} // namespace rowcall
