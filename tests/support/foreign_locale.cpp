#include "tests/support/foreign_locale.h"

#include "model/workspace/workspace.h"

namespace rowcall::test {

void enterForeignLocale()
{
    for (const char *variable : {"LC_ALL", "LANGUAGE"})
        qunsetenv(variable);
    qputenv("LOCPATH", ROWCALL_LOCALES);
    qputenv("LANG", foreignLocale);
    qputenv("LC_NUMERIC", foreignLocale);
    // Tests look for the English words of the system and of servers.
    qputenv("LC_MESSAGES", "C");
    qputenv("TZ", foreignTimeZone);
}

void useTimeZone(const QString &workspaceFolder, const QString &name)
{
    changeSettingsFile(QDir(workspaceFolder).filePath(Workspace::settingsFile), [&name](JsonObject &json) {
        if (name.isEmpty())
            json.remove(WorkspaceSettings::timeZoneKey);
        else
            json.setText(WorkspaceSettings::timeZoneKey, name);
    });
}

} // namespace rowcall::test
