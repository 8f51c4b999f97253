#pragma once

#include "model/data/value.h"

#include <array>
#include <cstring>

/// The form in which a RowSet keeps its cells, for code that moves millions and cannot afford a Value for
/// each. A cell is a byte that tells NULL from a value, and then the value. Counts and lengths take seven
/// bits a byte. The form is stored, so it must stay readable.
namespace rowcall::packed {

constexpr char null = 0;
constexpr char present = 1;

inline void addNumber(QByteArray &out, UInt128 number)
{
    std::array<char, 19> bytes;
    qsizetype size = 0;
    for (; number >= 0x80; number >>= 7)
        bytes[size++] = char(quint8(number) | 0x80);
    bytes[size++] = char(number);
    out.append(bytes.data(), size);
}

/// The sign goes to the lowest bit, so that small negative numbers stay short.
inline void addCount(QByteArray &out, Int128 count)
{
    addNumber(out, (UInt128(count) << 1) ^ UInt128(count >> 127));
}

inline void addReal(QByteArray &out, double real)
{
    out.append(reinterpret_cast<const char *>(&real), sizeof real);
}

inline void addBytes(QByteArray &out, QByteArrayView bytes)
{
    addNumber(out, bytes.size());
    out.append(bytes);
}

inline UInt128 takeNumber(const char *&in)
{
    UInt128 number = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = quint8(*in++);
        number |= UInt128(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

inline Int128 takeCount(const char *&in)
{
    const UInt128 number = takeNumber(in);
    return Int128((number >> 1) ^ -(number & 1));
}

inline double takeReal(const char *&in)
{
    double real = 0;
    std::memcpy(&real, std::exchange(in, in + sizeof real), sizeof real);
    return real;
}

inline QByteArrayView takeBytes(const char *&in)
{
    const auto size = qsizetype(takeNumber(in));
    return {std::exchange(in, in + size), size};
}

} // namespace rowcall::packed
