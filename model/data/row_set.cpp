#include "model/data/row_set.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

#include <cstring>

namespace rowcall {
namespace {

// A cell is a byte that tells NULL from a value, then the value. Counts and lengths take seven bits a byte.

void packNumber(QByteArray &out, UInt128 number)
{
    for (; number >= 0x80; number >>= 7)
        out += char(quint8(number) | 0x80);
    out += char(number);
}

void packBytes(QByteArray &out, const QByteArray &bytes)
{
    packNumber(out, bytes.size());
    out.append(bytes.constData(), bytes.size());
}

void packCell(QByteArray &out, const Value &value, const Type &type)
{
    out += char(value.isNull() ? 0 : 1);
    if (value.isNull())
        return;
    switch (type.kind()) {
    case Kind::Real: {
        const double real = value.real();
        out.append(reinterpret_cast<const char *>(&real), sizeof real);
        break;
    }
    case Kind::Text:
    case Kind::Blob:
    case Kind::Other:
        packBytes(out, value.bytes());
        break;
    case Kind::Mixed:
        packBytes(out, toJson(value));
        break;
    case Kind::List:
    case Kind::Struct:
    case Kind::Map:
        packNumber(out, value.parts().size());
        for (qsizetype index = 0; const Value &part : value.parts())
            packCell(out, part, type.part(index++));
        break;
    default:
        // The sign goes to the lowest bit, so that small negative numbers stay short.
        packNumber(out, (UInt128(value.count()) << 1) ^ UInt128(value.count() >> 127));
    }
}

UInt128 unpackNumber(const char *&in)
{
    UInt128 number = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = quint8(*in++);
        number |= UInt128(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

QByteArray unpackBytes(const char *&in)
{
    const auto size = qsizetype(unpackNumber(in));
    return {std::exchange(in, in + size), size};
}

Value unpackCell(const char *&in, const Type &type)
{
    if (*in++ == 0)
        return Value::null(type.kind() == Kind::Mixed ? Type() : type);
    switch (type.kind()) {
    case Kind::Real: {
        double real = 0;
        std::memcpy(&real, std::exchange(in, in + sizeof real), sizeof real);
        return Value::real(real, type.width());
    }
    case Kind::Text:
    case Kind::Blob:
    case Kind::Other:
        return Value::fromBytes(type, unpackBytes(in));
    case Kind::Mixed:
        return parseJson(unpackBytes(in));
    case Kind::List:
    case Kind::Struct:
    case Kind::Map: {
        auto parts = Values(size_t(unpackNumber(in)));
        for (qsizetype index = 0; Value & part : parts)
            part = unpackCell(in, type.part(index++));
        return Value::fromParts(type, std::move(parts));
    }
    default: {
        const UInt128 number = unpackNumber(in);
        return Value::fromCount(type, Int128((number >> 1) ^ -(number & 1)));
    }
    }
}

} // namespace

RowSet::RowSet(Fields columns)
    : m_rowType(Kind::Struct, std::move(columns))
{
}

void RowSet::append(std::span<const Value> cells)
{
    Q_ASSERT(qsizetype(cells.size()) == columns().size());
    m_rowStarts << m_cells.size();
    for (qsizetype column = 0; const Value &cell : cells)
        packCell(m_cells, cell, m_rowType.part(column++));
}

void RowSet::append(const RowSet &rows)
{
    Q_ASSERT(rows.columns() == columns());
    for (const qsizetype start : rows.m_rowStarts)
        m_rowStarts << m_cells.size() + start;
    m_cells += rows.m_cells;
}

Value RowSet::cell(qsizetype row, qsizetype column) const
{
    const char *in = m_cells.constData() + m_rowStarts.at(row);
    for (qsizetype skipped = 0; skipped < column; ++skipped)
        unpackCell(in, m_rowType.part(skipped));
    return unpackCell(in, m_rowType.part(column));
}

Values RowSet::row(qsizetype row) const
{
    const char *in = m_cells.constData() + m_rowStarts.at(row);
    Values cells;
    cells.reserve(columns().size());
    for (const Field &column : columns())
        cells.push_back(unpackCell(in, column.type));
    return cells;
}

Value RowSet::record(qsizetype row) const
{
    return Value::fromParts(m_rowType, this->row(row));
}

Value RowSet::toList() const
{
    Values records;
    records.reserve(rowCount());
    for (qsizetype row = 0; row < rowCount(); ++row)
        records.push_back(record(row));
    return Value::fromParts(Type::list(m_rowType), std::move(records));
}

RowSet RowSet::fromPacked(Fields columns, QByteArray cells)
{
    RowSet rows(std::move(columns));
    rows.m_cells = std::move(cells);
    const char *const first = rows.m_cells.constData();
    for (const char *in = first; in < first + rows.m_cells.size();) {
        rows.m_rowStarts << in - first;
        for (const Field &column : rows.columns())
            unpackCell(in, column.type);
    }
    return rows;
}

void checkOutputLimits(const RowSet &rows)
{
    checkOutputLimits(rows.rowCount(), rows.byteSize());
}

void checkOutputLimits(qint64 rowCount, qint64 byteSize)
{
    if (rowCount > limits::outputRows) {
        throw Error(Tr::tr("The result has %1 rows or more; the limit is %2.")
                        .arg(grouped(rowCount), grouped(limits::outputRows)));
    }
    if (byteSize > limits::outputBytes) {
        throw Error(Tr::tr("The result has %1 bytes or more; the limit is %2.")
                        .arg(grouped(byteSize), grouped(limits::outputBytes)));
    }
}

} // namespace rowcall
