#include "model/commands/command_protocol.h"

namespace rowcall {
namespace {

constexpr QDataStream::Version frameEncoding = QDataStream::Qt_6_4;

} // namespace

void CommandFrame::writeTo(QLocalSocket &socket) const
{
    QDataStream stream(&socket);
    stream.setVersion(frameEncoding);
    stream << kind << content;
}

std::optional<CommandFrame> CommandFrame::readFrom(QLocalSocket &socket)
{
    if (socket.bytesAvailable() == 0)
        return std::nullopt;
    QDataStream stream(&socket);
    stream.setVersion(frameEncoding);
    stream.startTransaction();
    CommandFrame frame;
    stream >> frame.kind >> frame.content;
    return stream.commitTransaction() ? std::optional(frame) : std::nullopt;
}

} // namespace rowcall
