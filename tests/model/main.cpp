#include "tests/support/foreign_locale.h"
#include "tests/support/suite.h"

int main(int argc, char *argv[])
{
    rowcall::test::enterForeignLocale();
    const QCoreApplication application(argc, argv);
    return rowcall::test::runSuites(QCoreApplication::arguments());
}
