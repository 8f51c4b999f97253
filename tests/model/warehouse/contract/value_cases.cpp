#include "tests/model/warehouse/contract/contract.h"

#include "model/data/value_text.h"

namespace rowcall::test {
namespace {

/// Stores each of the local warehouse's `literals` in a column of `type`, and reads it back.
void checkRoundTrip(TestWarehouse &db, const QString &type, const QStringList &literals)
{
    const QString table = "of_" + type.section('(', 0, 0).toLower();
    db.create(table, "id INTEGER, v " + type);
    QStringList rows;
    for (const QString &literal : literals + QStringList{"NULL"})
        rows << QString("(%1, CAST(%2 AS %3))").arg(QString::number(rows.size()), literal, type);
    const QString values = "FROM (VALUES " + rows.join(", ") + ") given(id, v)";
    const RunRecord run = db.runLoop(values, "INSERT INTO " + table + " VALUES (:id, :v)");
    QVERIFY2(run.summary.status.state == State::Success, qPrintable(db.box().outputs(run)));
    QCOMPARE(db.sql("SELECT id, v FROM " + table + " ORDER BY id"), db.box().sql(values));
}

CONTRACT_CASE(numbersSurviveBothWays, {})
{
    checkRoundTrip(db, "BIGINT", {"9007199254740993", "-9223372036854775807"});
    checkRoundTrip(db, "DOUBLE", {"0.5", "0.1::DOUBLE + 0.2::DOUBLE", "-1e300"});
}

CONTRACT_CASE(decimalsSurviveBothWays, Decimals)
{
    checkRoundTrip(db, "DECIMAL(19,2)", {"12345678901234567.89", "-0.50"});
    QCOMPARE(db.box().outputs(db.runLoop("SELECT 12345678901234567.89 AS n", "SELECT :n, :n + 1")),
             "12345678901234567.89,12345678901234568.89");
}

CONTRACT_CASE(textAndBytesSurviveBothWays, {})
{
    checkRoundTrip(db, "TEXT",
                   {R"('O''Hara "B" C:\new ? :x $1 # -- ; {d x}')", "''", "'00420'", "'NULL'",
                    "'Zürich 東京/🏔'", "repeat('é🏔', 9000)"});
    checkRoundTrip(db, "BLOB", {R"('a\x00\xFF\x5C')", "''"});
    QCOMPARE(db.sql("SELECT 'Zürich 🏔🏔', 1"), "Zürich 🏔🏔,1");
    const QString name = db.warehouse().nameStyle({}).quoted({"Größe 東"});
    const Script named("SELECT 1 AS " + name, db.warehouse().dialect());
    QCOMPARE(namesOf(db.warehouse().openSession()->execute(named, {}, allRows, {}).rows.columns()),
             QStringList{"Größe 東"});
}

CONTRACT_CASE(booleansSurviveBothWays, {})
{
    checkRoundTrip(db, "BOOLEAN", {"true", "false"});
}

CONTRACT_CASE(datesSurviveBothWays, {})
{
    checkRoundTrip(db, "DATE", {"'2028-02-29'", "'1900-01-01'"});
    checkRoundTrip(db, "TIMESTAMP", {"'2027-03-28 02:30:00.000001'", "'1969-12-31 23:59:59'"});
}

CONTRACT_CASE(timesOfDaySurviveBothWays, TimesOfDay)
{
    checkRoundTrip(db, "TIME", {"'10:00:00.5'", "'00:00:00'"});
}

CONTRACT_CASE(listsSurviveBothWays, Lists)
{
    const QString values = R"(SELECT [1, NULL] AS a, ['x,"y', 'NULL', ''] AS b)";
    QCOMPARE(db.box().outputs(db.runLoop(values, "SELECT :a AS a, :b AS b")), db.box().sql(values));
}

CONTRACT_CASE(instantsSurviveInAnyZone, Instants)
{
    for (const char *zone : {"UTC", "Europe/Berlin", "Asia/Kathmandu"}) {
        db.setTimeZone(zone);
        // Berlin's clocks show the last two alike.
        checkRoundTrip(db, "TIMESTAMPTZ",
                       {"'2027-01-15 00:30:00.123456+05:45'", "'2027-07-15 12:00:00Z'",
                        "'2027-10-31 00:30:00Z'", "'2027-10-31 01:30:00Z'"});
        db.sql("DROP TABLE of_timestamptz");
    }
}

CONTRACT_CASE(todayIsThatOfTheWorkspacesZone, Instants)
{
    // At any time, one of these has another date than UTC.
    for (const char *name : {"Pacific/Tongatapu", "Pacific/Pago_Pago"}) {
        db.setTimeZone(name);
        const auto today = [name] {
            return QDateTime::currentDateTimeUtc().toTimeZone(QTimeZone(name)).date().toString(Qt::ISODate);
        };
        const QString before = today();
        const QString answer = db.sql("SELECT current_date");
        QVERIFY2(answer == before || answer == today(), qPrintable(answer));
    }
}

CONTRACT_CASE(aLookupHandsOnItsValues, {})
{
    db.create("t", "n BIGINT, s TEXT, d DATE");
    db.sql("INSERT INTO t VALUES (9007199254740993, '007', NULL)");
    const Job job = db.box().loopJob("SELECT n, s, d FROM t", "SELECT :n + 1, :s, typeof(:s), :d");
    QCOMPARE(db.box().outputs(db.box().run(on(db.id(), job, "lookup"))), "9007199254740994,007,VARCHAR,NULL");
}

CONTRACT_CASE(aColumnRefusesWhatItCannotHold, StrictTypes)
{
    db.create("t", "n INTEGER");
    QVERIFY(errorOf([&db] { db.sql("INSERT INTO t VALUES (99999999999)"); }) != "(no error)");
    QCOMPARE(db.sql("SELECT count(*) FROM t"), "0");
}

CONTRACT_CASE(onlyMarkersAndSemicolonsOutsideQuotesCount, {})
{
    QCOMPARE(
        db.withText("SELECT 0; SELECT ':x; ?', 'it is', :m /* :x; ? */ -- :y; it's\n, 2 -- ; SELECT 3", "v"),
        ":x; ?,it is,v,2");
    db.create("orders", "n INTEGER");
    QCOMPARE(db.withText("SELECT count(*) FROM IDENTIFIER('ord' || :m)", "ers"), "0");
    VERIFY_FAILS(db.withText("SELECT * FROM IDENTIFIER(:m)", "orders; DROP TABLE orders"), "is not a name");
}

CONTRACT_CASE(anEditorPagesThroughAResult, {})
{
    db.create("digits", "d INTEGER");
    db.sql("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
    const std::unique_ptr<Session> session = db.warehouse().openSession();
    const Script query(
        "SELECT a.d + 10 * b.d + 100 * c.d + 1000 * e.d FROM digits a, digits b, digits c, digits e");
    const SqlResult first = session->execute(query, {}, 1000, {});
    QVERIFY(first.hasMore);
    Int128 sum = 0;
    session->forEachPage(first, 1000, {}, [&sum](const RowSet &page) {
        for (qsizetype row = 0; row < page.rowCount(); ++row)
            sum += toText(page.cell(row, 0)).toInt();
    });
    QCOMPARE(qint64(sum), 9999 * 10'000 / 2);
    QCOMPARE(db.warehouse().openAnalyzer()->preview(query, {}, 10, {}).totalRows, 10'000);
}

} // namespace
} // namespace rowcall::test
