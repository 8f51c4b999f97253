#pragma once

#include <QByteArrayView>

namespace rowcall {

/// Whether a spreadsheet that opens a CSV file would run `text` as a formula. Rowcall writes such text with
/// an apostrophe in front, and takes that off again when it reads the file.
inline bool looksLikeFormula(QByteArrayView text)
{
    while (text.startsWith('\''))
        text = text.sliced(1);
    if (text.startsWith('=') || text.startsWith('@'))
        return true;
    const auto isOfNumber = [](char byte) {
        return (byte >= '0' && byte <= '9') || byte == '.' || byte == ',' || byte == ' ';
    };
    return (text.startsWith('+') || text.startsWith('-'))
           && !std::all_of(text.begin() + 1, text.end(), isOfNumber);
}

namespace excel {

constexpr int exactDigits = 15;
constexpr int maxRows = 1'048'576;
/// The number by which a sheet knows 1970-01-01.
constexpr int serialOf1970 = 25569;

} // namespace excel

} // namespace rowcall
