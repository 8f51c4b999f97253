#include "model/platform/terminal.h"

#include <QScopeGuard>

#include <array>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace rowcall {

bool inputIsTerminal()
{
    return isatty(STDIN_FILENO) != 0;
}

bool outputIsTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

bool errorIsTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

QString readHiddenLine(const std::stop_token &stop)
{
    termios shown{};
    tcgetattr(STDIN_FILENO, &shown);
    termios hidden = shown;
    hidden.c_lflag = (hidden.c_lflag & ~tcflag_t(ECHO)) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    const auto restore = qScopeGuard([&shown] { tcsetattr(STDIN_FILENO, TCSANOW, &shown); });
    // Unlike getpass(), this can be ended by Ctrl+C.
    for (pollfd input{STDIN_FILENO, POLLIN, 0}; !stop.stop_requested();) {
        std::array<char, 4096> line{};
        if (poll(&input, 1, 50) > 0)
            return QString::fromUtf8(line.data(),
                                     std::max<ssize_t>(read(STDIN_FILENO, line.data(), line.size()), 0))
                .remove('\n');
    }
    return {};
}

} // namespace rowcall
