#include "model/data/json.h"
#include "model/data/number.h"
#include "model/data/row_set.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class ValueTest : public QObject
{
    Q_OBJECT

    static QByteArray randomJson(QRandomGenerator &random, int depth)
    {
        static const QByteArrayList scalars{"null",
                                            "true",
                                            "0",
                                            "-7",
                                            "9007199254740993",
                                            "12345678901234567.89",
                                            "0.10",
                                            "\"\"",
                                            "\"a\\\"\\\\\\n\\u0000\"",
                                            "\"東京/🏔\"",
                                            "\"00420\""};
        const int choice = random.bounded(depth > 3 ? 1 : 3);
        if (choice == 0)
            return scalars[random.bounded(scalars.size())];
        QByteArrayList parts;
        for (int i = random.bounded(4); i > 0; --i)
            parts << (choice == 1 ? "\"k" + QByteArray::number(i) + "\":" : QByteArray())
                         + randomJson(random, depth + 1);
        return choice == 1 ? '{' + parts.join(',') + '}' : '[' + parts.join(',') + ']';
    }

private slots:
    void readsAndSpellsTextExactly_data()
    {
        QTest::addColumn<Type>("type");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("spelled");
        const auto row = [](const Type &type, const char *typed, const char *spelled) {
            QTest::addRow("%s %s", qPrintable(type.sqlName()), typed) << type << typed << spelled;
        };
        const char *smallest = "-170141183460469231731687303715884105728";
        row(Type(Kind::Integer, 128), smallest, smallest);
        row(Type(Kind::Integer, 8), " +127.00 ", "127");
        row(Type(Kind::Integer, 32), "1e3", "1000");
        row(Type(Kind::Unsigned, 64), "18446744073709551615", "18446744073709551615");
        row(Type(Kind::Decimal, 19, 2), "12345678901234567.89", "12345678901234567.89");
        row(Type(Kind::Decimal, 4, 3), "-.05", "-0.050");
        row(Type(Kind::Real, 64), "100000", "100000.0");
        row(Type(Kind::Real, 32), "0.1", "0.1");
        row(Type(Kind::Boolean), "YES", "true");
        row(Type(Kind::Date), "2028/2/29", "2028-02-29");
        row(Type(Kind::Time), "9:05", "09:05:00");
        row(Type(Kind::Timestamp), "1969-12-31 23:59:59.5", "1969-12-31T23:59:59.500");
        row(Type(Kind::TimestampTz), "2027-03-28T00:30:00.123456+05:45", "2027-03-27T18:45:00.123456Z");
        row(Type(Kind::Blob), "a%41\\x00", "a%41\\x00");
        row(Type(Kind::Text), "\xEF\xBB\xBF x ", "\xEF\xBB\xBF x ");
        row(Type::list(Type(Kind::Date)), "[\"2027-01-02\", null]", "[\"2027-01-02\",null]");
    }

    void readsAndSpellsTextExactly()
    {
        QFETCH(const Type, type);
        QFETCH(const QString, typed);
        QTEST(toText(parseValue(typed, type)), "spelled");
    }

    void refusesWhatDoesNotFit()
    {
        const QList<std::pair<Type, QString>> misfits{{Type(Kind::Integer, 32), "1.5"},
                                                      {Type(Kind::Integer, 8), "128"},
                                                      {Type(Kind::Unsigned, 8), "-1"},
                                                      {Type(Kind::Integer, 32), ""},
                                                      {Type(Kind::Integer, 64), "1e30"},
                                                      {Type(Kind::Decimal, 4, 2), "100"},
                                                      {Type(Kind::Decimal, 4, 2), "1.005"},
                                                      {Type(Kind::Date), "2027-02-29"},
                                                      {Type(Kind::Date), "2027-01-02 10:00"},
                                                      {Type(Kind::Boolean), "maybe"},
                                                      {Type(Kind::Timestamp), "2027-01-02 10:00:00.1234567"}};
        for (const auto &misfit : misfits)
            VERIFY_FAILS(parseValue(misfit.second, misfit.first), "does not fit");
    }

    void randomNumbersReadBack()
    {
        QRandomGenerator random(1);
        for (int i = 0; i < 2000; ++i) {
            const Type type(Kind::Decimal, 38, random.bounded(39));
            const Value number =
                Value::fromCount(type, Int128(qint64(random.generate64())) * random.generate());
            QVERIFY2(parseValue(toText(number), type) == number, toUtf8Text(number));
        }
    }

    void randomJsonSurvivesValuesAndRows()
    {
        QRandomGenerator random(2);
        RowSet rows({{"json", Type(Kind::Mixed)}});
        for (int i = 0; i < 500; ++i) {
            const QByteArray json = randomJson(random, 0);
            const Value value = parseJson(json);
            rows.append(Values{value});
            QCOMPARE(toJson(rows.cell(i, 0)), json);
            QVERIFY(parseJson(toIndentedJson(value)) == value);
        }
    }

    void brokenJsonIsExplained()
    {
        VERIFY_FAILS(parseJson("{\n\"a\": 1,\n}"), "line 3");
        VERIFY_FAILS(parseJson(R"({"a": 1, "a": 2})"), "twice");
        VERIFY_FAILS(parseJson(QByteArray(100000, '[')), "levels deep");
        VERIFY_FAILS(parseJson(QByteArray(45, '9')), "38 digits");
    }

    void wordsNumbersAndSuggestions()
    {
        QCOMPARE(durationText(840), "0.8 ms");
        QCOMPARE(durationText(1240000), "1.2 s");
        QCOMPARE(durationText(185000000), "3 min 05 s");
        QCOMPARE(closest("inptu", {"job", "input"}), "input");
        QCOMPARE(closest("zebra", {"job", "input"}), "");
        QCOMPARE(uniqueName("a", {"A", "a_2"}), "a_3");
    }
};

ROWCALL_SUITE(ValueTest)

} // namespace rowcall::test

#include "value_test.moc"
