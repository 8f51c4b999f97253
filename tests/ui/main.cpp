#include "tests/support/foreign_locale.h"
#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    rowcall::test::enterForeignLocale();
    // Set QT_QPA_PLATFORM=xcb to watch.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale::English);
    return rowcall::test::runSuites(QApplication::arguments());
}
