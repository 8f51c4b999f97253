#pragma once

#include <QDataStream>
#include <QLocalSocket>
#include <QVariantMap>

#include <functional>
#include <optional>
#include <stop_token>

namespace rowcall {

enum class Stream { Output, Messages };
using StreamWriter = std::function<void(Stream, const QByteArray &)>;
/// Carries out a command, on a thread of its own, and gives the exit status.
using CommandHandler =
    std::function<int(const QVariantMap &request, const StreamWriter &, const std::stop_token &)>;

class Workspace;
/// Gives the handler for the commands on one workspace.
using WorkspaceCommandHandler = std::function<CommandHandler(Workspace &)>;

/// One message on the command socket.
struct CommandFrame
{
    /// Rowcalls of different versions may meet, so add at the end.
    enum Kind : quint8 { Request, Interrupt, Accepted, Output, Message, Exit };

    Kind kind = Request;
    QVariant content;

    void writeTo(QLocalSocket &socket) const;
    /// Nothing until a whole frame has come.
    static std::optional<CommandFrame> readFrom(QLocalSocket &socket);
};

} // namespace rowcall
