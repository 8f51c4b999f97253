#include "model/platform/sockets.h"

#include <QFileInfo>

#include <poll.h>
#include <unistd.h>

namespace rowcall {

bool isOwnLocalSocket(const QString &address)
{
    return QFileInfo(address).ownerId() == geteuid();
}

bool waitUntilReadable(qintptr socket, std::chrono::milliseconds timeout)
{
    pollfd wanted{int(socket), POLLIN, 0};
    return poll(&wanted, 1, int(timeout.count())) > 0;
}

} // namespace rowcall
