#include "app/cli/command_line.h"
#include "model/platform/c_locale.h"
#include "model/platform/desktop.h"
#include "views/shell/main_window.h"

#include <QApplication>

#include <span>

int main(int argc, char *argv[])
{
    QCoreApplication::setOrganizationName("rowcall");
    QCoreApplication::setApplicationName("rowcall");
    QCoreApplication::setApplicationVersion(ROWCALL_VERSION);
    QStringList arguments;
    for (const char *argument : std::span(argv, argc))
        arguments << QString::fromUtf8(argument);

    if (const std::optional<QString> folder = rowcall::folderForWindow(arguments);
        folder && rowcall::hasDisplay()) {
        const QApplication application(argc, argv);
        rowcall::keepDecimalPointInCLibrary();
        QGuiApplication::setDesktopFileName("org.rowcall.Rowcall");
        rowcall::MainWindow window;
        window.serveCommands(rowcall::handlerFor);
        window.openWorkspace(*folder);
        window.show();
        return QApplication::exec();
    }
    const QCoreApplication application(argc, argv);
    rowcall::keepDecimalPointInCLibrary();
    return rowcall::runCommandLine(arguments);
}
