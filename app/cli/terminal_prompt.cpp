#include "app/cli/terminal_prompt.h"

#include "app/cli/console.h"

#include <array>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace rowcall {
namespace {

QString readHidden(const std::stop_token &stop)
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

} // namespace

Secrets::Prompt terminalPrompt()
{
    if (isatty(STDIN_FILENO) == 0 || !console::errorIsTerminal())
        return {};
    return [](const ServerSettings &settings, bool lastWasWrong, const std::stop_token &stop) {
        console::tell((lastWasWrong ? Tr::tr("That was refused. %1 for the warehouse %2 (%3):")
                                    : Tr::tr("%1 for the warehouse %2 (%3):"))
                          .arg(settings.secretLabel(), settings.id, settings.summary()));
        return readHidden(stop);
    };
}

} // namespace rowcall
