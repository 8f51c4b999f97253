#include "app/cli/output_spool.h"

#include "model/data/size_limits.h"

namespace rowcall {
namespace {

constexpr qint64 maxBytesInMemory = 1'000'000;

} // namespace

OutputSpool::OutputSpool(StreamWriter destination)
    : m_destination(std::move(destination))
    , m_thread([this](const std::stop_token &stop) {
        while (const std::optional<Piece> piece = takePiece(stop))
            m_destination(piece->stream, piece->bytes);
    })
{
}

void OutputSpool::write(Stream stream, const QByteArray &bytes)
{
    std::unique_lock lock(m_mutex);
    Piece piece{stream, bytes};
    if (m_bytesInMemory >= maxBytesInMemory && !putInFile(piece))
        m_changed.wait(lock, [this] { return m_bytesInMemory < maxBytesInMemory; });
    m_bytesInMemory += piece.bytes.size();
    m_pieces.push_back(std::move(piece));
    m_changed.notify_all();
}

bool OutputSpool::putInFile(Piece &piece)
{
    if (!m_file.isOpen() && !m_file.open())
        return false;
    const qint64 size = piece.bytes.size();
    if (m_fileEnd + size > limits::outputBytes || !m_file.seek(m_fileEnd) || m_file.write(piece.bytes) != size
        || !m_file.flush())
        return false;
    piece = {piece.stream, {}, m_fileEnd, size};
    m_fileEnd += size;
    return true;
}

std::optional<OutputSpool::Piece> OutputSpool::takePiece(const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait(lock, stop, [this] { return !m_pieces.empty(); }))
        return std::nullopt;
    Piece piece = std::move(m_pieces.front());
    m_pieces.pop_front();
    m_bytesInMemory -= piece.bytes.size();
    if (piece.size > 0 && m_file.seek(piece.offset))
        piece.bytes = m_file.read(piece.size);
    if (m_pieces.empty())
        m_fileEnd = 0;
    m_changed.notify_all();
    return piece;
}

} // namespace rowcall
