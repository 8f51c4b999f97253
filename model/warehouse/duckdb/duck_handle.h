#pragma once

#include <QByteArray>

#include <duckdb.h>

#include <utility>

namespace rowcall::duck {

/// Owns one object of DuckDB's C API.
template <typename Raw, auto destroy>
class Handle
{
public:
    Handle() = default;
    explicit Handle(Raw raw)
        : m_raw(raw)
    {
    }
    Handle(Handle &&other) noexcept
        : m_raw(std::exchange(other.m_raw, Raw{}))
    {
    }
    Handle &operator=(Handle &&other) noexcept
    {
        std::swap(m_raw, other.m_raw);
        return *this;
    }
    ~Handle() { destroy(&m_raw); }

    Raw get() const { return m_raw; }
    /// For the functions that fill in or take the object by address.
    Raw *address() { return &m_raw; }

private:
    Raw m_raw{};
};

using Appender = Handle<duckdb_appender, duckdb_appender_destroy>;
using Chunk = Handle<duckdb_data_chunk, duckdb_destroy_data_chunk>;
using LogicalType = Handle<duckdb_logical_type, duckdb_destroy_logical_type>;
using Prepared = Handle<duckdb_prepared_statement, duckdb_destroy_prepare>;
using ValueHandle = Handle<duckdb_value, duckdb_destroy_value>;

/// Copies and frees a string that DuckDB allocated.
inline QByteArray takeString(const char *text)
{
    QByteArray copy(text);
    duckdb_free(const_cast<char *>(text));
    return copy;
}

} // namespace rowcall::duck
