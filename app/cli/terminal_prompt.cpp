#include "app/cli/terminal_prompt.h"

#include "app/cli/console.h"
#include "model/platform/terminal.h"

namespace rowcall {

Secrets::Prompt terminalPrompt()
{
    if (!inputIsTerminal() || !errorIsTerminal())
        return {};
    return [](const ServerSettings &settings, bool lastWasWrong, const std::stop_token &stop) {
        if (lastWasWrong)
            console::tell(Tr::tr("That was refused."));
        console::tell(settings.ownKind ? Tr::tr("%1 for %2:").arg(settings.secretLabel(), settings.summary())
                                       : Tr::tr("%1 for the warehouse %2 (%3):")
                                             .arg(settings.secretLabel(), settings.id, settings.summary()));
        return readHiddenLine(stop);
    };
}

} // namespace rowcall
