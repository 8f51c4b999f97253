#include "model/warehouse/postgres/postgres_bulk_read.h"

#include "model/data/number.h"
#include "model/data/packed_cells.h"
#include "model/warehouse/postgres/postgres_plans.h"
#include "model/warehouse/server/text_rows.h"

#include <QScopeGuard>
#include <QtEndian>

namespace rowcall {

namespace {

constexpr qsizetype copyHeaderSize = 19;
// PostgreSQL counts from the year 2000.
constexpr qint64 daysFrom1970To2000 = 10'957;
constexpr qint64 microsecondsFrom1970To2000 = daysFrom1970To2000 * 86'400'000'000;

bool hasBinaryForm(unsigned oid, const Type &type)
{
    // Any type that Rowcall does not know is text, but only these are so in binary: name, text, char,
    // varchar.
    constexpr std::array textOids{19U, 25U, 1042U, 1043U};
    if (type.kind() == Kind::Text)
        return std::ranges::find(textOids, oid) != textOids.end();
    return !type.isNested() && type.kind() != Kind::Mixed && type.kind() != Kind::Other;
}

template <typename Number>
Number takeBigEndian(const char *&in)
{
    return qFromBigEndian<Number>(std::exchange(in, in + sizeof(Number)));
}

/// The digits are in base 10,000, and the weight is the power of the first. Nothing for NaN and infinity.
std::optional<Int128> countOfNumeric(const char *in, int scale)
{
    const int digits = takeBigEndian<qint16>(in);
    const int weight = takeBigEndian<qint16>(in);
    const auto sign = takeBigEndian<quint16>(in);
    takeBigEndian<quint16>(in);
    if (sign != 0 && sign != 0x4000)
        return std::nullopt;
    Int128 count = 0;
    for (int index = 0; index < digits; ++index) {
        const int exponent = 4 * (weight - index) + scale;
        const int digit = takeBigEndian<qint16>(in);
        count += exponent >= 0 ? digit * powerOfTen(exponent) : digit / int(powerOfTen(-exponent));
    }
    return sign == 0 ? count : -count;
}

/// Nothing for infinity, which is the type's largest or smallest number.
template <typename Number>
std::optional<Int128> countSince1970(const char *in, qint64 offset)
{
    const auto count = takeBigEndian<Number>(in);
    const Int128 shifted = Int128(count) + offset;
    if (count == std::numeric_limits<Number>::min() || shifted >= std::numeric_limits<Number>::max())
        return std::nullopt;
    return shifted;
}

std::optional<Int128> countOfBinary(const char *in, qint32 size, const Type &type)
{
    if (type.kind() == Kind::Decimal)
        return countOfNumeric(in, type.scale());
    if (type.kind() == Kind::Date)
        return countSince1970<qint32>(in, daysFrom1970To2000);
    if (type.isTimestamp())
        return countSince1970<qint64>(in, microsecondsFrom1970To2000);
    return size == 1   ? *in
           : size == 2 ? takeBigEndian<qint16>(in)
           : size == 4 ? takeBigEndian<qint32>(in)
                       : takeBigEndian<qint64>(in);
}

void packBinaryCell(QByteArray &out, const char *&in, const Field &column)
{
    const auto size = takeBigEndian<qint32>(in);
    out += size < 0 ? packed::null : packed::present;
    if (size < 0)
        return;
    const char *cell = std::exchange(in, in + size);
    const Kind kind = column.type.kind();
    if (kind == Kind::Text || kind == Kind::Blob)
        packed::addBytes(out, {cell, size});
    else if (kind == Kind::Real)
        packed::addReal(out, size == 4 ? takeBigEndian<float>(cell) : takeBigEndian<double>(cell));
    else if (const std::optional<Int128> count = countOfBinary(cell, size, column.type))
        packed::addCount(out, *count);
    else
        throw Error(
            Tr::tr("A row has a value in %1 that Rowcall's type %2 cannot hold. Cast the column to text.")
                .arg(column.name, column.type.label()));
}

} // namespace

PostgresBulkRead::PostgresBulkRead(PostgresLink &link, Fields columns)
    : m_link(&link)
    , m_columns(std::move(columns))
{
}

std::optional<PostgresBulkRead> PostgresBulkRead::start(PostgresLink &link, const QByteArray &query,
                                                        const std::stop_token &stop)
{
    link.send([&query](PGconn *connection) {
        return PQsendPrepare(connection, "", query.constData(), 0, nullptr);
    });
    link.last(stop);
    link.send([](PGconn *connection) { return PQsendDescribePrepared(connection, ""); });
    const PostgresResult description = link.last(stop);
    const Fields columns = TextRows(columnsIn(description.get()), nullptr).take().columns();
    for (int column = 0; column < columns.size(); ++column) {
        if (!hasBinaryForm(PQftype(description.get(), column), columns[column].type))
            return std::nullopt;
    }
    if (columns.isEmpty())
        return std::nullopt;
    const QByteArray copy = "COPY (" + query + "\n) TO STDOUT (FORMAT binary)";
    link.send([&copy](PGconn *connection) { return PQsendQuery(connection, copy.constData()); });
    link.next(stop);
    return PostgresBulkRead(link, columns);
}

SqlResult PostgresBulkRead::read(qsizetype rowCount, const std::stop_token &stop)
{
    // Few rows can be large, too.
    constexpr qsizetype maxPageBytes = 16'000'000;
    auto dropRest = qScopeGuard([this] { m_link->dropRest(); });
    QByteArray cells;
    qsizetype rows = 0;
    // Each message is one row; the first starts with the header, and the last has no columns.
    const std::function takeRow = [&](QByteArrayView message) {
        const char *in = message.data() + (std::exchange(m_hasHeader, true) ? 0 : copyHeaderSize);
        if (takeBigEndian<qint16>(in) < 0)
            return;
        for (const Field &column : std::as_const(m_columns))
            packBinaryCell(cells, in, column);
        ++rows;
    };
    bool hasMore = true;
    while (hasMore && rows <= rowCount && cells.size() < maxPageBytes)
        hasMore = m_link->takeCopyData(takeRow, stop);
    if (!hasMore)
        m_link->last(stop);
    dropRest.dismiss();
    return {.rows = RowSet::fromPacked(m_columns, std::move(cells)), .hasMore = hasMore};
}

} // namespace rowcall
