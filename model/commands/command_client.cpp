#include "model/commands/command_client.h"

#include "model/data/error.h"
#include "model/platform/sockets.h"

namespace rowcall {
namespace {

constexpr int stopCheckMilliseconds = 20;

} // namespace

std::optional<int> sendCommand(const QString &address, const QVariantMap &request, const StreamWriter &write,
                               const std::stop_token &stop)
{
    // A command may hold data, so it goes only to a process of the same user.
    if (address.isEmpty() || !isOwnLocalSocket(address))
        return std::nullopt;
    QLocalSocket socket;
    socket.connectToServer(address);
    if (!socket.waitForConnected())
        return std::nullopt;
    CommandFrame{CommandFrame::Request, request}.writeTo(socket);

    bool isAccepted = false;
    bool isInterrupted = false;
    while (socket.state() == QLocalSocket::ConnectedState) {
        if (stop.stop_requested() && !std::exchange(isInterrupted, true))
            CommandFrame{CommandFrame::Interrupt}.writeTo(socket);
        socket.waitForReadyRead(stopCheckMilliseconds);
        while (const std::optional<CommandFrame> frame = CommandFrame::readFrom(socket)) {
            isAccepted = true;
            if (frame->kind == CommandFrame::Exit)
                return frame->content.toInt();
            if (frame->kind != CommandFrame::Accepted)
                write(frame->kind == CommandFrame::Output ? Stream::Output : Stream::Messages,
                      frame->content.toByteArray());
        }
    }
    if (isAccepted)
        throw Error(Tr::tr("The Rowcall that was carrying out this command has ended."));
    return std::nullopt;
}

} // namespace rowcall
