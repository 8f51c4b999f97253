#include "tests/support/parser_laws.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class ParserLawsTest : public QObject
{
    Q_OBJECT

private slots:
    void theyHoldForWhatTheFuzzerFound_data()
    {
        QTest::addColumn<QString>("parser");
        QTest::addColumn<QString>("text");
        QTest::newRow("header below a blank line") << "notebook" << "\n\v# Databricks notebook source\n\n";
        QTest::newRow("SQL that is commented out") << "notebook" << "# MAGIC # MAGIC %sql DROP TABLE a";
        QTest::newRow("rows of different lengths") << "clipboard" << "\na\t";
        QTest::newRow("stray comma") << "yaml" << ", a";
    }

    void theyHoldForWhatTheFuzzerFound()
    {
        QFETCH(const QString, parser);
        QFETCH(const QString, text);
        QCOMPARE(parserLaws().value(parser)(text), "");
    }

    void theyHoldForRandomTexts()
    {
        const QStringList pieces = QString("a|1| "
                                           "|\n|\r\n|\t|'|\"|`|\\|$$|(|)|,|;|:a|--|/*|*/"
                                           "|{{|}}|input|.|é|with|select|explain|from|identifier(|"
                                           "# COMMAND ----------|# MAGIC |%sql|- |: |[|]|&a |*a|<<")
                                       .split('|');
        QRandomGenerator random(9);
        for (int round = 0; round < 3000; ++round) {
            QString text;
            for (int count = random.bounded(12); count > 0; --count)
                text += pieces[random.bounded(int(pieces.size()))];
            for (const ParserLaw law : parserLaws())
                QVERIFY2(law(text).isEmpty(),
                         qPrintable(law(text) + ' ' + text.toUtf8().toPercentEncoding()));
        }
    }
};

ROWCALL_SUITE(ParserLawsTest)

} // namespace rowcall::test

#include "parser_laws_test.moc"
