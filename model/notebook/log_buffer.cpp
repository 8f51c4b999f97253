#include "model/notebook/log_buffer.h"

#include "model/data/error.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

namespace rowcall {

void LogBuffer::append(QByteArrayView bytes)
{
    const qsizetype forHead = std::clamp<qint64>(limits::logBytesAtEachEnd - m_totalBytes, 0, bytes.size());
    m_head += m_decoder(bytes.first(forHead));
    m_tail += bytes.sliced(forHead);
    m_totalBytes += bytes.size();
    // Trimmed in big steps, so that much output costs no more than its length.
    if (m_tail.size() > 2 * limits::logBytesAtEachEnd)
        m_tail = m_tail.last(limits::logBytesAtEachEnd);
}

QString LogBuffer::text() const
{
    const qint64 leftOut = m_totalBytes - 2 * limits::logBytesAtEachEnd;
    if (leftOut <= 0)
        return m_head + QString::fromUtf8(m_tail);
    return m_head + '\n' + Tr::tr("[… %Ln byte(s) left out …]", nullptr, leftOut) + '\n'
           + QString::fromUtf8(m_tail.last(limits::logBytesAtEachEnd));
}

} // namespace rowcall
