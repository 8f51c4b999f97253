#include "model/sql/error_place.h"
#include "model/sql/names.h"
#include "model/sql/script.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class ScriptTest : public QObject
{
    Q_OBJECT

    static QString randomText(QRandomGenerator &random)
    {
        static const QStringList pieces{"'",  "\"", "`", "$$", "$a$", "--", "/*", "*/",    ":",
                                        "::", "x",  "e", "\\", " ",   "\n", ";",  "[",     "]",
                                        "{",  "(",  ")", "1",  ".",   "价", "🏔", "select"};
        QString text;
        for (int i = random.bounded(1, 14); i > 0; --i)
            text += pieces[random.bounded(pieces.size())];
        return text;
    }

private slots:
    void findsMarkers_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("markers");
        const auto row = [](const char *sql, const char *markers) { QTest::newRow(sql) << sql << markers; };
        row("SELECT :a, :b WHERE x=:a LIMIT:c", "a b c");
        row("SELECT ':a', \":b\", `:c`, $$:d$$, $t$ $$ :e$t$, E'\\':f' -- :g", "");
        row("SELECT /* :a /* :b */ :c */ :d", "d");
        row("SELECT x::int, :a::text", "a");
        row("SELECT a[1:n], a[:n], a[i : n], a[f(x):n], a[i :n], t.first[:n]", "");
        row("SELECT [:a, :b], a[(:c)], a[1: :d], a[:e:f]", "a b c d");
        row("SELECT {'k':v, k:w, 'm': :a}", "a");
        row("SELECT total:x, other :y, list_transform(l, lambda x:x + :a)", "a");
        row("SELECT x BETWEEN :a AND :b, INTERVAL :c DAY, :größe", "a b c größe");
    }

    void findsMarkers()
    {
        QFETCH(const QString, sql);
        QTEST(markersIn(sql).join(' '), "markers");
    }

    void splitsAtSemicolonsOutsideText()
    {
        QCOMPARE(Script("SELECT ';' -- ;\n;; /* ; */ SELECT $$;$$; -- end").statements().size(), 2);
    }

    void anUnclosedStringNamesItsLine()
    {
        const QString sql = "SELECT 1;\nSELECT 'a";
        try {
            const Script script(sql);
            QFAIL("no error");
        } catch (const Error &error) {
            QCOMPARE(describeAt(error, "q.sql", sql), "q.sql, line 2: This string is never closed.");
        }
    }

    void tokensCoverAnyText()
    {
        QRandomGenerator random(3);
        for (int i = 0; i < 5000; ++i) {
            const QString text = randomText(random);
            QString joined;
            for (const Token &token : tokenize(text)) {
                QVERIFY(token.position == joined.size() && !token.text.isEmpty());
                joined += token.text;
            }
            QCOMPARE(joined, text);
        }
    }

    void anyQuotedTextStaysOneToken()
    {
        QRandomGenerator random(4);
        for (int i = 0; i < 2000; ++i) {
            const QStringList name{randomText(random), randomText(random)};
            QCOMPARE(parseName(quoteName(name)), name);
            QCOMPARE(tokenize(quoteString(name[0])).first().content(), name[0]);
        }
    }

    void refusesWhatIsNoName()
    {
        QCOMPARE(parseName("a.`b c`.\"d\""), QStringList({"a", "b c", "d"}));
        for (const char *text : {"", "a b", "a.", "a; DROP TABLE b", "a -- x", "`a", "(SELECT 1)"})
            VERIFY_FAILS(parseName(text), "is not a name");
    }
};

ROWCALL_SUITE(ScriptTest)

} // namespace rowcall::test

#include "script_test.moc"
