#include "model/sql/script.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

Q_DECLARE_METATYPE(rowcall::Dialect)

namespace rowcall::test {

class DialectsTest : public QObject
{
    Q_OBJECT

    static QStringList textsOf(const Script &script)
    {
        QStringList texts;
        for (const Statement &statement : script.statements())
            texts << script.text().sliced(statement.at(0).position,
                                          statement.end() - statement.at(0).position);
        return texts;
    }

    static QString oneOf(QRandomGenerator &random, const QStringList &choices)
    {
        return choices[random.bounded(choices.size())];
    }

    /// A string, name or comment of the dialect, full of what would count outside it.
    static QString randomEnclosure(QRandomGenerator &random, Dialect dialect)
    {
        QString text;
        for (int i = random.bounded(8); i > 0; --i)
            text += oneOf(random, {"'", "\"", "`", "[", "]", "\\", ";", " :no ", "#", "-- ", "$$", " END ",
                                   "(", " BEGIN ", "\r", "🏔"});
        const auto enclosed = [&text](const QString &open, const QString &close) {
            return open + QString(text).replace(close, close + close) + close;
        };
        const auto escaped = [&text](const QString &quote) {
            return quote + QString(text).replace("\\", "\\\\").replace(quote, '\\' + quote) + quote;
        };
        const QString line = QString(text).remove('\r') + '\n';
        switch (dialect) {
        case Dialect::MySql:
            return oneOf(random, {escaped("'"), escaped("\""), enclosed("`", "`"), '#' + text + '\n',
                                  "-- " + text + '\n', "/* /* " + text + " */"});
        case Dialect::Sqlite:
            return oneOf(random,
                         {enclosed("'", "'"), enclosed("\"", "\""), '[' + QString(text).remove(']') + ']',
                          "--" + text + '\n', "/* /* " + text + " */"});
        case Dialect::TransactSql:
            return oneOf(random,
                         {enclosed("N'", "'"), enclosed("[", "]"), "--" + line, "/* /* */" + text + " */"});
        case Dialect::Spark:
            return oneOf(random, {escaped("'"), escaped("\""), enclosed("`", "`"), "--" + line});
        default:
            return oneOf(random,
                         {enclosed("'", "'"), 'E' + escaped("'"), "$a$" + text + " $a$", "--" + line});
        }
    }

    static QString randomMySqlStatement(QRandomGenerator &random, int depth)
    {
        if (depth == 0)
            return oneOf(random,
                         {"SELECT IF(a, 1, 2), REPEAT('x', 2)", "SELECT begin, end FROM t FOR UPDATE",
                          "SET x = CASE WHEN a THEN IF(b, 1, 2) ELSE end END", "DROP TABLE IF EXISTS t",
                          "CREATE TABLE IF NOT EXISTS t (begin int, end int)", "SET @end = t.end"});
        QString body;
        for (int i = random.bounded(1, 4); i > 0; --i)
            body += randomMySqlStatement(random, random.bounded(depth)) + "; ";
        return oneOf(random, {"BEGIN %1 END", "a: BEGIN %1 END a", "IF (a) THEN %1 ELSEIF b THEN %1 END IF",
                              "IF NOT EXISTS (SELECT 1) THEN %1 END IF", "CASE a WHEN 1 THEN %1 END CASE",
                              "b:LOOP %1 END LOOP b", "WHILE a DO %1 END WHILE",
                              "REPEAT %1 UNTIL a END REPEAT", "FOR i IN 1..3 DO %1 END FOR"})
            .arg(body);
    }

private slots:
    void splits_data()
    {
        QTest::addColumn<Dialect>("dialect");
        QTest::addColumn<QString>("sql");
        QTest::addColumn<int>("count");
        const auto row = [](Dialect dialect, const char *sql, int count) {
            QTest::addRow("%d %s", int(dialect), QByteArray(sql).simplified().constData())
                << dialect << sql << count;
        };
        using enum Dialect;
        row(MySql, "SELECT 1  # to start over; DELETE FROM t", 1);
        row(MySql, "SELECT 'it\\'s;', \"a\\\";\"; SELECT 2", 2);
        row(MySql, "SELECT 1--1; SELECT 2 -- ; SELECT 3", 2);
        row(MySql, "/*!40101 SET @a = 1 */; SELECT $$; SELECT $$", 3);
        row(MySql, "BEGIN; BEGIN NOT ATOMIC SELECT 1; END; COMMIT", 3);
        row(MySql, "CREATE DEFINER = a@b PROCEDURE IF NOT EXISTS p() BEGIN END; CALL p()", 2);
        row(MySql, "CREATE TABLE event (begin int); CREATE FUNCTION f() RETURNS int RETURN 1; SELECT 1", 3);
        row(Sqlite, "SELECT [it's;]; SELECT '\\'; SELECT 3", 3);
        row(Sqlite,
            "CREATE TRIGGER a AFTER UPDATE OF begin ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END; END", 2);
        row(Standard, "CREATE RULE r AS ON INSERT TO t DO (SELECT 1; SELECT 2); SELECT 3", 2);
        row(Standard,
            "CREATE FUNCTION f() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; END; SELECT 5 # 3; END", 3);
        row(TransactSql, "SELECT [it's]]; a] FROM #t; DROP TABLE IF EXISTS t; BEGIN TRAN; COMMIT;", 4);
        row(TransactSql, "SELECT 1; DECLARE @n int = 1; SELECT @n;", 1);
        row(TransactSql, "IF 1 = 0 DELETE FROM t; ELSE SELECT 1", 1);
        row(TransactSql, "CREATE PROC p AS SELECT 1; DELETE FROM t;\ngo\nSELECT 1 go; SELECT 2\nGO", 3);
        row(Unknown, "BEGIN; INSERT INTO t VALUES (a[1]); COMMIT;", 3);
        row(Unknown, "SELECT 1 // to start over; DELETE FROM t", 1);
        row(Unknown, "SELECT 1 # to start over; DELETE FROM t", 1);
        row(Unknown, "BEGIN NULL; DELETE FROM t; END;", 1);
    }

    void splits()
    {
        QFETCH(const Dialect, dialect);
        QFETCH(const QString, sql);
        QTEST(int(Script(sql, dialect).statements().size()), "count");
    }

    void aBatchKeepsItsLastSemicolon()
    {
        const QString merge = "MERGE t USING s ON t.a = s.a WHEN MATCHED THEN DELETE;";
        QCOMPARE(textsOf(Script(merge, Dialect::TransactSql)), QStringList{merge});
    }

    void anUnknownDatabasesBackslashIsNotGuessed()
    {
        VERIFY_FAILS(Script("SELECT 'a\\'; DELETE FROM t; --'", Dialect::Unknown), "Databases differ");
        QCOMPARE(Script("SELECT 'C:\\new', 'a\\\\'; SELECT 2", Dialect::Unknown).statements().size(), 2);
    }

    void nothingCountsInsideQuotesAndComments()
    {
        using enum Dialect;
        QRandomGenerator random(11);
        for (const Dialect dialect : {DuckDb, Standard, Spark, MySql, Sqlite, TransactSql}) {
            for (int round = 0; round < 400; ++round) {
                QStringList statements;
                QStringList markers;
                for (int i = random.bounded(1, 4); i > 0; --i) {
                    markers << 'm' + QString::number(i);
                    statements << "SELECT " + randomEnclosure(random, dialect) + ", :" + markers.last();
                }
                const QString sql = statements.join(';');
                QCOMPARE(textsOf(Script(sql, dialect)), statements);
                QCOMPARE(markersIn(sql, dialect), markers);
            }
        }
    }

    void aMySqlBodyStaysWholeHoweverItIsNested()
    {
        QRandomGenerator random(12);
        for (int round = 0; round < 400; ++round) {
            const QString head =
                oneOf(random, {"CREATE PROCEDURE p(begin int) ", "ALTER EVENT e DO ",
                               "CREATE OR REPLACE TRIGGER g BEFORE INSERT ON t FOR EACH ROW "});
            const QStringList statements{"BEGIN", head + randomMySqlStatement(random, 3), "DELETE FROM t"};
            QCOMPARE(textsOf(Script(statements.join(';'), Dialect::MySql)), statements);
        }
    }
};

ROWCALL_SUITE(DialectsTest)

} // namespace rowcall::test

#include "dialects_test.moc"
