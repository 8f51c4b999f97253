#include "tests/model/warehouse/contract/contract.h"

#include "model/data/json.h"
#include "model/data/number.h"
#include "model/data/temporal.h"

namespace rowcall::test {
namespace {

constexpr auto needsWholeNumber = "a whole number is needed";

Bindings texts(const QList<std::pair<QString, QString>> &typed)
{
    Bindings bindings;
    for (const auto &[name, text] : typed)
        bindings.emplace_back(name, Value::text(text));
    return bindings;
}

/// "true,false" as the warehouse would give it, inside a longer answer.
QString truthsFor(const TestWarehouse &db, QString words)
{
    return db.has(Booleans) ? words : words.replace("true", "1").replace("false", "0");
}

/// Runs a case's statements in one session, since Spark is slow to open one.
class Editor
{
public:
    explicit Editor(TestWarehouse &db)
        : m_db(db)
        , m_session(db.warehouse().openSession())
    {
    }

    QString sql(const QString &text, const Bindings &bindings)
    {
        return rowsText(
            m_session->execute(Script(text, m_db.warehouse().dialect()), bindings, allRows, {}).rows);
    }
    QString withText(const QString &text, const QString &value)
    {
        return sql(text, {{"m", Value::text(value)}});
    }
    QString shopsWhere(const QString &condition, const Value &value)
    {
        return sql("SELECT n FROM shops WHERE " + condition + " ORDER BY n", {{"m", value}});
    }

private:
    TestWarehouse &m_db;
    std::unique_ptr<Session> m_session;
};

void createSample(TestWarehouse &db)
{
    db.create("t", "n INTEGER, p DECIMAL(10,2), zip TEXT, d DATE");
    db.sql("INSERT INTO t VALUES (1000, 19.95, '00420', :d)", texts({{"d", "2027-03-04"}}));
}

void createShops(TestWarehouse &db)
{
    db.create("shops", "shop TEXT, n INTEGER, d DATE");
    db.sql("INSERT INTO shops VALUES ('A1', 1, :a), ('A10', 2, :b), ('B', 3, NULL), ('B2', 4, NULL), "
           "('007', 5, NULL), (NULL, 6, NULL)",
           texts({{"a", "2027-01-01"}, {"b", "2027-01-02"}}));
}

CONTRACT_CASE(textIsANumberWhereOneIsWanted, {})
{
    createSample(db);
    Editor editor(db);
    QCOMPARE(db.truths("SELECT 1000 >= :m, n >= :m, :m <= n, n = :m, n BETWEEN :m AND 2000, n IN (:m, 5), "
                       "CASE n WHEN :m THEN 1 ELSE 0 END = 1, p = :near, n >= :huge FROM t",
                       texts({{"m", "1000.4"}, {"near", "19.951"}, {"huge", "99999999999999999999"}})),
             "false,false,false,false,false,false,false,false,false");
    QCOMPARE(db.truths("SELECT 1000 >= :m, n >= :m, n = :same, p = :p, :m + 1 = 251.5, :m * n = 250500, "
                       "-:m < 0, coalesce(:m, n) < 251, (SELECT count(*) FROM t) < :m FROM t",
                       texts({{"m", "250.5"}, {"same", "1000.0"}, {"p", "19.95"}})),
             "true,true,true,true,true,true,true,true,true");
    QCOMPARE(editor.withText("SELECT n FROM t LIMIT :m", "1"), "1000");
    VERIFY_FAILS(editor.withText("SELECT n FROM t LIMIT :m", "1.5"), needsWholeNumber);
    VERIFY_FAILS(editor.withText("SELECT n = :m FROM t", "1000." + QString(40, '0') + '1'),
                 "more than 38 digits");
}

CONTRACT_CASE(textStaysTextWhereTextWillDo, {})
{
    createSample(db);
    QCOMPARE(db.withText("SELECT :m, upper(:m), nullif(:m, '000'), nullif(:m, ''), coalesce(:m, zip), "
                         "CASE WHEN n > 0 THEN :m END FROM t",
                         "007"),
             "007,007,007,007,007,007");
    QCOMPARE(
        db.truths("SELECT zip = :m, zip = :short, n = :m FROM t", texts({{"m", "00420"}, {"short", "420"}})),
        "true,false,false");
    const QString lookup = "FROM (VALUES ('007'), ('000'), (''), (NULL)) given(code)";
    QCOMPARE(db.box().outputs(db.runLoop(lookup, "SELECT nullif(:code, '000'), "
                                                 "CAST(nullif(:code, '') AS INTEGER)")),
             "007,7 | NULL,0 | ,NULL | NULL,NULL");
}

CONTRACT_CASE(typedNumbersAreOrderedAsNumbers, {})
{
    QCOMPARE(db.truths("SELECT :a > :b, (:a) >= ((:b)), ((:b)) < :a, :a NOT BETWEEN (:c) AND :b, :a = :same, "
                       ":word < :b, :late < :early",
                       texts({{"a", "250"},
                              {"b", "1000.4"},
                              {"c", "3"},
                              {"same", "250.0"},
                              {"word", "x"},
                              {"late", "2027-10-01"},
                              {"early", "2027-9-1"}})),
             "false,false,false,false,false,false,false");
}

CONTRACT_CASE(varcharsAreOrderedAsText, {})
{
    Job job = db.loopJob("SELECT '9' AS a, '10' AS b", "SELECT :a > :b, (:a) >= ((:typed)), :a < 10");
    job.task("body")->parameters = {{"a", "{{input.a}}"}, {"b", "{{input.b}}"}, {"typed", "10"}};
    QCOMPARE(db.box().outputs(db.box().run(job)), truthsFor(db, "true,true,true"));
}

CONTRACT_CASE(greatestKeepsVarcharsAsTheyAre, StrictTypes)
{
    const QString query = "SELECT greatest(:a, :b), least(:a, :b)";
    QCOMPARE(db.box().outputs(db.runLoop("SELECT '1.10' AS a, '1.9' AS b", query)), "1.9,1.10");
    QCOMPARE(db.sql(query, texts({{"a", "9"}, {"b", "10"}})), "10,9");
}

CONTRACT_CASE(aListAfterInIsItsItems, {})
{
    createShops(db);
    Editor editor(db);
    const QByteArray json = R"(["A10", "B2", "it's"])";
    for (const Value &list : {Value::text(json), parseJson(json)}) {
        QCOMPARE(editor.shopsWhere("shop IN :m", list), "2;4");
        QCOMPARE(editor.shopsWhere("shop NOT IN (:m)", list), "1;3;5");
    }
    QCOMPARE(editor.shopsWhere("shop IN ((:m))", Value::text(R"( ["007", "7"])")), "5");
    QCOMPARE(editor.shopsWhere("n IN :m", Value::text("[1, 2.5, 4]")), "1;4");
    QCOMPARE(editor.shopsWhere("n IN (:m)", Value::text(R"(["1", "2.5", "4.0"])")), "1;4");
    QCOMPARE(editor.shopsWhere("d IN :m", Value::text(R"(["2027-01-02", "2027-01-01 12:00"])")), "2");
}

CONTRACT_CASE(emptyListsAndNullsFollowSql, {})
{
    createShops(db);
    Editor editor(db);
    QCOMPARE(editor.shopsWhere("shop IN :m OR n IN (:m) OR d IN :m", Value::text("[]")), "");
    QCOMPARE(editor.shopsWhere("shop NOT IN :m AND n NOT IN (:m)", Value::list({})), "1;2;3;4;5;6");
    QCOMPARE(editor.shopsWhere("n IN :m", Value::text("[1, null]")), "1");
    QCOMPARE(editor.shopsWhere("shop NOT IN :m", Value::text(R"(["B", null])")), "");
    QCOMPARE(editor.shopsWhere("n IN :m", Value::null(Type(Kind::Text))), "");
}

CONTRACT_CASE(otherTextIsNoList, {})
{
    createShops(db);
    Editor editor(db);
    VERIFY_FAILS(editor.shopsWhere("shop IN :m", Value::text("A10,B2")), "is not a list");
    VERIFY_FAILS(editor.shopsWhere("shop NOT IN :m", Value::text("['A10']")), "is not a list");
    VERIFY_FAILS(editor.shopsWhere("shop IN (:m, 'B')", Value::text(R"(["A10"])")), "has to stand alone");
    VERIFY_FAILS(editor.shopsWhere("shop IN :m", Value::text(R"([{"shop": "B"}])")), "needs plain values");
    QCOMPARE(editor.shopsWhere("shop IN (:m)", Value::text("A10")), "2");
}

CONTRACT_CASE(eachIterationHasItsOwnList, {})
{
    createShops(db);
    const QString lookup = R"(FROM (VALUES ('A1'), ('B'), ('B2'), ('A10'), ('["B","B2"]'), ('[]'), ('["A1"]'),
                                           ('007')) given(shops))";
    QCOMPARE(db.box().outputs(db.runLoop(lookup, "SELECT n FROM shops WHERE shop IN (:shops) ORDER BY n")),
             "1 | 3 | 4 | 2 | 3;4 |  | 1 | 5");
}

CONTRACT_CASE(aStoredValueIsExactOrRefused, {})
{
    db.create("t", "n INTEGER, note TEXT");
    Editor editor(db);
    for (const char *insert :
         {"INSERT INTO t VALUES (:m, 'x')", "INSERT INTO t (note, n) VALUES ('x', 1), ('y', (:m))",
          "INSERT INTO t (n) SELECT :m", "INSERT INTO t (n) VALUES (coalesce(:m, 0))",
          "INSERT INTO t (n) VALUES (:m * 3)", "INSERT INTO t (n) SELECT n + :m FROM t"})
        VERIFY_FAILS(editor.withText(insert, "1.5"), needsWholeNumber);
    for (const Value &typed : {*parseExactNumber("1.5"), Value::real(1.5)}) {
        for (const char *insert :
             {"INSERT INTO t (n) VALUES (:m)", "INSERT INTO t (n) SELECT coalesce(:m, n) FROM t",
              "INSERT INTO t (n) SELECT s.x FROM (SELECT :m AS x) s"})
            VERIFY_FAILS(editor.sql(insert, {{"m", typed}}), needsWholeNumber);
    }
    VERIFY_FAILS(editor.withText("INSERT INTO t (n) VALUES (replace(:m, ',', '.'))", "1,5"),
                 "would be rounded");
    QCOMPARE(editor.sql("INSERT INTO t VALUES (:m * 2, :m), (round(:m + 3.3), :whole), (:whole, :nothing);"
                        "SELECT * FROM t ORDER BY n",
                        {{"m", Value::text("01.50")},
                         {"whole", Value::text("7.0")},
                         {"nothing", Value::null(Type(Kind::Text))}}),
             "3,01.50;5,7.0;7,NULL");
}

CONTRACT_CASE(anUpdateIsExactOrRefused, RowChanges)
{
    createSample(db);
    Editor editor(db);
    for (const char *update :
         {"UPDATE t SET zip = 'x', n = :m", "UPDATE t SET n = n - :m",
          "UPDATE t SET n = CASE WHEN n > 0 THEN :m ELSE n END", "UPDATE t SET n = :m + 1"})
        VERIFY_FAILS(editor.withText(update, "1.5"), needsWholeNumber);
    QCOMPARE(editor.withText("UPDATE t SET n = 1 WHERE n = :m; SELECT n FROM t", "1000.4"), "1000");
    QCOMPARE(editor.withText("UPDATE t SET n = n * :m WHERE n >= :m; SELECT n FROM t", "1.5"), "1500");
}

CONTRACT_CASE(aColumnsDecimalPlacesAreKept, Decimals)
{
    db.create("t", "p DECIMAL(10,2), d DATE");
    Editor editor(db);
    for (const Value &value : {Value::text("1.505"), *parseExactNumber("1.505"), Value::real(1.505)})
        VERIFY_FAILS(editor.sql("INSERT INTO t (p) VALUES (:m)", {{"m", value}}), "decimal places");
    VERIFY_FAILS(editor.withText("INSERT INTO t VALUES (:m * 0.5, NULL)", "0.25"), "decimal places");
    QCOMPARE(editor.withText("INSERT INTO t (p) VALUES (:m), (:m * 3); SELECT p FROM t ORDER BY p", "1.5100"),
             "1.51;4.53");
}

CONTRACT_CASE(textMadeFromAMarkerIsNotRounded, {})
{
    createSample(db);
    Editor editor(db);
    VERIFY_FAILS(editor.withText("SELECT n = replace(:m, ',', '.') FROM t", "1000,4"), "would be rounded");
    VERIFY_FAILS(editor.withText("SELECT n = trim(:m) FROM t", "1000.4"), "would be rounded");
    QCOMPARE(
        db.truths("SELECT n < CAST(replace(:m, ',', '.') AS DECIMAL(9,1)) FROM t", texts({{"m", "1000,4"}})),
        "true");
}

CONTRACT_CASE(anIntervalTakesWholeUnits, {})
{
    Editor editor(db);
    VERIFY_FAILS(editor.withText("SELECT current_date + INTERVAL :m HOUR", "1.5"), needsWholeNumber);
    VERIFY_FAILS(editor.sql("SELECT current_date + INTERVAL (:m) DAYS", {{"m", Value::real(1.5)}}),
                 needsWholeNumber);
    VERIFY_FAILS(editor.withText("SELECT current_date + INTERVAL (:m * 3) HOUR", "0.5"), needsWholeNumber);
}

CONTRACT_CASE(textDatesAreNeitherGuessedNorCutShort, {})
{
    createSample(db);
    Editor editor(db);
    QCOMPARE(
        db.truths("SELECT d >= :noon, d = :noon, d BETWEEN :noon AND :late, zip = :unclear, d = :day FROM t",
                  texts({{"noon", "2027-03-04 12:00"},
                         {"late", "2030-01-01"},
                         {"unclear", "04/03/27"},
                         {"day", "2027-03-04"}})),
        "false,false,false,false,true");
    for (const Value &noon : {Value::text("2027-03-04 12:00"), *parseDateOrTimestamp("2027-03-04 12:00")})
        VERIFY_FAILS(editor.sql("INSERT INTO t (d) VALUES (:m)", {{"m", noon}}), "a date without a time");
    for (const char *use : {"INSERT INTO t (d) VALUES (:m)", "SELECT d = :m FROM t", "SELECT d > :m FROM t",
                            "SELECT CAST(:m AS date)", "SELECT CAST(trim(:m) AS date)"})
        VERIFY_FAILS(editor.withText(use, "04/03/27"), "unclear as a date");
}

CONTRACT_CASE(textWithAnOffsetIsOneInstant, {})
{
    db.setTimeZone("Asia/Tokyo");
    db.create("t", "stamp TIMESTAMP, d DATE");
    const Bindings given = texts({{"m", "2027-06-01T08:00:00+02:00"}, {"midnight", "2027-05-31T15:00:00Z"}});
    QCOMPARE(db.sql("INSERT INTO t VALUES (:m, :midnight); SELECT * FROM t", given),
             "2027-06-01T15:00:00,2027-06-01");
    QCOMPARE(
        db.truths("SELECT stamp = :m, stamp >= :m, stamp <= :m, stamp IN (:m), d = :midnight FROM t", given),
        "true,true,true,true,true");
    VERIFY_FAILS(db.withText("INSERT INTO t (d) VALUES (:m)", "2027-06-01T00:00:00+02:00"),
                 "a date without a time");
    VERIFY_FAILS(db.sql("INSERT INTO t (stamp) VALUES (trim(:m))", given), "offset would be dropped");
    VERIFY_FAILS(db.withText("INSERT INTO t (stamp) VALUES (:m)", "2027-06-01T08:00:00.1234567+02:00"),
                 "would be dropped");
}

// MariaDB would take any text for 0, and so find it equal to that number.
CONTRACT_CASE(aNumberNeverEqualsAWord, {})
{
    db.create("t", "n INTEGER, code TEXT");
    db.sql("INSERT INTO t VALUES (0, 'abc')");
    VERIFY_FAILS(db.withText("SELECT count(*) FROM t WHERE n = :m", "abc"), "abc");
    // The others refuse to compare the two.
    QString count = "0";
    errorOf([&] { count = db.sql("SELECT count(*) FROM t WHERE code = :m", {{"m", Value::integer(0)}}); });
    QCOMPARE(count, "0");
}

// SQLite gives such a column no type, and then finds 5 different from '5'.
CONTRACT_CASE(aNumberMeetsAComputedColumn, {})
{
    createSample(db);
    Editor editor(db);
    QCOMPARE(editor.sql("CREATE VIEW doubled AS SELECT n * 2 AS twice FROM t;"
                        "SELECT count(*) FROM doubled WHERE twice = :n",
                        {{"n", Value::integer(2000)}}),
             "1");
    editor.sql("DROP VIEW doubled", {});
}

CONTRACT_CASE(textWithoutAnOffsetIsInTheSessionsZone, Instants)
{
    db.setTimeZone("Europe/Berlin");
    db.create("t", "stamp TIMESTAMPTZ");
    const Bindings given = texts({{"summer", "2027-06-01 08:00"},
                                  {"winter", "2027-01-01 08:00"},
                                  {"same", "2027-06-01T15:00:00+09:00"}});
    QCOMPARE(db.sql("INSERT INTO t VALUES (:summer), (:winter); SELECT * FROM t ORDER BY stamp", given),
             "2027-01-01T07:00:00Z;2027-06-01T06:00:00Z");
    QCOMPARE(db.sql("SELECT count(*) FROM t WHERE stamp = :summer AND stamp BETWEEN :same AND :same", given),
             "1");
}

CONTRACT_CASE(aDateTakesAwayAnyWholeNumber, {})
{
    createSample(db);
    Editor editor(db);
    const Value days = Value::fromCount(Type(Kind::Integer, 64), 7);
    if (const Dialect dialect = db.warehouse().dialect();
        dialect == Dialect::MySql || dialect == Dialect::Sqlite) {
        VERIFY_FAILS(
            editor.sql("SELECT :as_of - :days", {{"as_of", Value::text("2027-06-08")}, {"days", days}}),
            "would take for a number");
        return;
    }
    for (const Value &asOf : {Value::text("2027-06-08"), *parseDateOrTimestamp("2027-06-08")}) {
        QCOMPARE(editor.sql("SELECT :as_of - :days_back, d + :days_back, :days_back + 2147483647 FROM t",
                            {{"as_of", asOf}, {"days_back", days}}),
                 "2027-06-01,2027-03-11,2147483654");
    }
}

} // namespace
} // namespace rowcall::test
