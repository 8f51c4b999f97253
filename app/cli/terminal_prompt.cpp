#include "app/cli/terminal_prompt.h"

#include "app/cli/console.h"
#include "model/platform/terminal.h"

namespace rowcall {

Secrets::Prompt terminalPrompt()
{
    if (!inputIsTerminal() || !errorIsTerminal())
        return {};
    return [](const ServerSettings &settings, bool lastWasWrong, const std::stop_token &stop) {
        console::tell((lastWasWrong ? Tr::tr("That was refused. %1 for the warehouse %2 (%3):")
                                    : Tr::tr("%1 for the warehouse %2 (%3):"))
                          .arg(settings.secretLabel(), settings.id, settings.summary()));
        return readHiddenLine(stop);
    };
}

} // namespace rowcall
