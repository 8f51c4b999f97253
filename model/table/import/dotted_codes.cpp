#include "model/table/import/dotted_codes.h"

#include <algorithm>

namespace rowcall {
namespace {

/// The value of one to four digits, or -1 for anything else.
int dottedPieceValue(QByteArrayView piece)
{
    if (piece.isEmpty() || piece.size() > 4)
        return -1;
    int value = 0;
    for (const char byte : piece) {
        if (byte < '0' || byte > '9')
            return -1;
        value = value * 10 + (byte - '0');
    }
    return value;
}

bool isNetworkAddress(QByteArrayView text)
{
    return std::ranges::count(text, '.') == 3
           && std::ranges::all_of(text.toByteArray().split('.'), [](const QByteArray &piece) {
                  const int value = dottedPieceValue(piece);
                  return value >= 0 && value <= 255;
              });
}

} // namespace

void DottedCodes::see(QByteArrayView text)
{
    m_areAddresses = m_areAddresses && isNetworkAddress(text);
    if (m_areVersions)
        seeVersion(text);
}

void DottedCodes::seeVersion(QByteArrayView text)
{
    const qsizetype point = text.indexOf('.');
    const int whole = dottedPieceValue(point < 0 ? text : text.first(point));
    const QByteArrayView minor = point < 0 ? QByteArrayView() : text.sliced(point + 1);
    m_areVersions = whole >= 0 && size_t(whole) < majorVersions && minor.size() <= 3
                    && (minor.size() < 2 || minor.front() != '0');
    if (!m_areVersions || minor.isEmpty() || !m_version.isEmpty())
        return;
    // A program writes numbers either all with the same places or all without final zeros.
    const auto major = size_t(whole);
    if (minor.size() == 1)
        m_haveOneDigit.set(major);
    else if (minor.endsWith('0') && !m_withFinalZero.contains(major))
        m_withFinalZero.insert(major, QString::fromUtf8(text));
    if (m_haveOneDigit.test(major))
        m_version = m_withFinalZero.value(major);
}

} // namespace rowcall
