#pragma once

#include <QStringDecoder>

namespace rowcall {

/// Collects printed bytes as text. Of very long output it keeps the start and the end, and says how much it
/// left out.
class LogBuffer
{
public:
    void append(QByteArrayView bytes);

    /// Where in text() something that happens now belongs.
    qsizetype position() const { return m_head.size(); }
    qint64 totalBytes() const { return m_totalBytes; }
    QString text() const;

private:
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_head;
    QByteArray m_tail;
    qint64 m_totalBytes = 0;
};

} // namespace rowcall
