#include "model/warehouse/duckdb/chunk_filler.h"

#include "model/data/error.h"
#include "model/data/packed_cells.h"
#include "model/warehouse/duckdb/duck_writer.h"

namespace rowcall::duck {
namespace {

/// How many bytes DuckDB keeps a count of this type in.
int countBytesOf(const Type &type)
{
    switch (type.kind()) {
    case Kind::Boolean:
        return 1;
    case Kind::Integer:
    case Kind::Unsigned:
        return type.width() / 8;
    case Kind::Decimal:
        return type.width() <= 4 ? 2 : type.width() <= 9 ? 4 : type.width() <= 18 ? 8 : 16;
    case Kind::Date:
        return 4;
    default:
        return 8;
    }
}

/// One column of the chunk that is being filled.
class ColumnFiller
{
public:
    ColumnFiller(duckdb_vector vector, const Field &column)
        : m_vector(vector)
        , m_data(duckdb_vector_get_data(vector))
        , m_column(column)
        , m_countBytes(countBytesOf(column.type))
    {
    }

    void takeCell(const char *&in, idx_t row) const
    {
        const Kind kind = m_column.type.kind();
        if (*in++ == packed::null) {
            duckdb_vector_ensure_validity_writable(m_vector);
            duckdb_validity_set_row_invalid(duckdb_vector_get_validity(m_vector), row);
        } else if (kind == Kind::Text || kind == Kind::Blob || kind == Kind::Other) {
            setBytes(row, packed::takeBytes(in));
        } else if (kind != Kind::Real) {
            setCount(row, packed::takeCount(in));
        } else if (m_column.type.width() == 32) {
            set(row, float(packed::takeReal(in)));
        } else {
            set(row, packed::takeReal(in));
        }
    }

private:
    template <typename Number>
    void set(idx_t row, Number number) const
    {
        static_cast<Number *>(m_data)[row] = number;
    }

    void setBytes(idx_t row, QByteArrayView bytes) const
    {
        // DuckDB would store NULL.
        if (m_column.type.kind() != Kind::Blob && !bytes.isValidUtf8())
            throw Error(Tr::tr("The column %1 holds text that is not UTF-8.").arg(m_column.name));
        duckdb_vector_assign_string_element_len(m_vector, row, bytes.data(), bytes.size());
    }

    void setCount(idx_t row, Int128 count) const
    {
        switch (m_countBytes) {
        case 1:
            return set(row, quint8(count));
        case 2:
            return set(row, quint16(count));
        case 4:
            return set(row, quint32(count));
        case 8:
            return set(row, quint64(count));
        default:
            return set(row, duckdb_hugeint{quint64(count), qint64(count >> 64)});
        }
    }

    duckdb_vector m_vector;
    void *m_data;
    const Field &m_column;
    int m_countBytes;
};

} // namespace

bool fitChunks(const Fields &columns)
{
    return std::ranges::none_of(columns, [](const Field &column) {
        const Type &type = column.type;
        return type.isNested() || type.kind() == Kind::Mixed || type.kind() == Kind::Null;
    });
}

void forEachChunk(const RowSet &rows, const std::function<void(duckdb_data_chunk)> &sink)
{
    std::vector<LogicalType> types;
    std::vector<duckdb_logical_type> rawTypes;
    for (const Field &column : rows.columns())
        rawTypes.push_back(types.emplace_back(logicalTypeOf(column.type)).get());
    const Chunk chunk(duckdb_create_data_chunk(rawTypes.data(), rawTypes.size()));
    const char *in = rows.packed().constData();
    for (auto left = idx_t(rows.rowCount()); left > 0;) {
        duckdb_data_chunk_reset(chunk.get());
        std::vector<ColumnFiller> fillers;
        for (const Field &column : rows.columns())
            fillers.emplace_back(duckdb_data_chunk_get_vector(chunk.get(), fillers.size()), column);
        const idx_t size = std::min(left, duckdb_vector_size());
        for (idx_t row = 0; row < size; ++row) {
            for (const ColumnFiller &filler : fillers)
                filler.takeCell(in, row);
        }
        duckdb_data_chunk_set_size(chunk.get(), size);
        sink(chunk.get());
        left -= size;
    }
}

} // namespace rowcall::duck
