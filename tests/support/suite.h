#pragma once

#include "model/data/error.h"

#include <QTest>

namespace rowcall::test {

bool registerSuite(const char *sourceFile, QObject *(*create)());

/// Runs the suite whose file name is the first argument, or all. Further arguments go to QtTest.
int runSuites(QStringList arguments);

/// The message of the Error that `work` throws, or a note that it threw none.
QString errorOf(const std::function<void()> &work);

} // namespace rowcall::test

#define ROWCALL_SUITE(Class)                                                                                 \
    const bool registered##Class =                                                                           \
        rowcall::test::registerSuite(__FILE__, []() -> QObject * { return new (Class); });

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString &actualText = QString(text);                                                           \
        QVERIFY2(actualText.contains(part), qPrintable(actualText));                                         \
    } while (false)

#define VERIFY_FAILS(expression, part) VERIFY_CONTAINS(rowcall::test::errorOf([&] { expression; }), part)
