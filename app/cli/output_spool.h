#pragma once

#include "model/commands/command_protocol.h"

#include <QTemporaryFile>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace rowcall {

/// Hands output on from a thread of its own, so that a command can finish, and free its workspace, while a
/// pager is not reading. What waits is kept in a temporary file, but for a little in memory. Its
/// destruction waits until all has been handed on.
class OutputSpool
{
public:
    explicit OutputSpool(StreamWriter destination);

    /// Waits only if the file can take no more.
    void write(Stream stream, const QByteArray &bytes);

private:
    struct Piece
    {
        Stream stream = Stream::Output;
        QByteArray bytes; ///< Empty while they are in the file.
        qint64 offset = 0;
        qint64 size = 0;
    };

    bool putInFile(Piece &piece);
    std::optional<Piece> takePiece(const std::stop_token &stop);

    StreamWriter m_destination;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Piece> m_pieces;
    qint64 m_bytesInMemory = 0;
    QTemporaryFile m_file;
    qint64 m_fileEnd = 0;
    std::jthread m_thread;
};

} // namespace rowcall
