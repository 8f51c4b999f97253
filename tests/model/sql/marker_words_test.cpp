#include "model/sql/compared_values.h"
#include "model/sql/formulas.h"
#include "model/sql/marker_role.h"
#include "model/warehouse/local/merge_statement.h"
#include "model/warehouse/local/pivot_forms.h"
#include "model/warehouse/markers/marker_resolver.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

/// What is read from the words around a marker.
class MarkerWordsTest : public QObject
{
    Q_OBJECT

    static Statement statementOf(const QString &sql)
    {
        return Script(sql, Dialect::Standard).statements().value(0);
    }

    static QString described(const Statement &statement, const std::optional<ColumnMention> &column)
    {
        QStringList tables;
        for (const TokenSpan table : column ? column->tables : QList<TokenSpan>())
            tables << textOf(statement, table);
        return !column ? QString()
                       : tables.join('|') + ' '
                             + (column->position < 0 ? column->name : QString::number(column->position));
    }

    static void addRows(const QList<std::pair<const char *, const char *>> &rows)
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        for (const auto &[sql, expected] : rows)
            QTest::newRow(sql) << sql << expected;
    }

private slots:
    void findsTheColumnThatStores_data()
    {
        addRows({{"INSERT INTO a.t VALUES (1, f(2, 3), :m)", "a.t 2"},
                 {"INSERT INTO t AS x (a, \"B\") VALUES (1, 2), (3, (:m))", "t B"},
                 {"INSERT OVERWRITE TABLE t PARTITION (p = 1) (SELECT 1, :m FROM s)", "t 1"},
                 {"INSERT INTO t (a) SELECT 1 UNION ALL SELECT DISTINCT :m", "t a"},
                 {"INSERT INTO t BY NAME SELECT :m AS b", "t b"},
                 {"INSERT INTO t SELECT * FROM (VALUES (1, :m)) v", "t 1"},
                 {"WITH c (x) AS (SELECT :m) INSERT INTO t (a, b) SELECT 1, x FROM c", "t b"},
                 {"INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET b = t.b + :m", "t b"},
                 {"INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1, b = :m", "t b"},
                 {"UPDATE ONLY t SET (a, b) = (1, :m)", "t b"},
                 {"UPDATE t SET a = CASE WHEN b THEN coalesce(:m, 0) END", "t a"},
                 {"MERGE INTO t USING (SELECT :m AS x) s ON t.k = s.x WHEN MATCHED THEN UPDATE SET a = t.x, "
                  "b = s.x",
                  "t b"},
                 {"MERGE INTO t USING (VALUES (1, :m)) s (k, x) ON true WHEN NOT MATCHED THEN INSERT (a) "
                  "VALUES (x)",
                  "t a"},
                 {"MERGE INTO t USING (SELECT :m AS x) s ON true WHEN NOT MATCHED THEN INSERT *", "t x"},
                 {"UPDATE t SET a = 1 WHERE b = :m", ""},
                 {"UPDATE t SET a = b = :m", ""},
                 {"UPDATE t SET a = CASE WHEN b = :m THEN 1 END", ""},
                 {"UPDATE t SET a = (a + :m) * 2", ""},
                 {"UPDATE t SET a = round(a + :m)", ""},
                 {"UPDATE t SET a = nullif(a, :m)", ""},
                 {"INSERT INTO t SELECT a FROM s WHERE b IN (SELECT :m)", ""},
                 {"INSERT INTO t SELECT a FROM s ORDER BY a, :m", ""},
                 {"INSERT INTO t VALUES (1) RETURNING a, :m", ""}});
    }

    void findsTheColumnThatStores()
    {
        QFETCH(const QString, sql);
        const Statement statement = statementOf(sql);
        QTEST(described(statement, columnThatStores(statement, markerRolesIn(statement).first().token)),
              "expected");
    }

    void findsWhatIsCompared_data()
    {
        addRows({{"SELECT 1 FROM t, u AS x WHERE x.a <= :m", "u a"},
                 {"DELETE FROM t WHERE (:m) <> a", "t a"},
                 {"SELECT 1 FROM t JOIN u ON a NOT BETWEEN 1 AND :m", "t|u a"},
                 {"SELECT 1 FROM t WHERE b AND a IN (1, :m)", "t a"},
                 {"SELECT 1 FROM t HAVING max(a) > :m", "t a"},
                 {"SELECT 1 FROM t HAVING count(*) > :m", "number"},
                 {"SELECT 1 FROM t WHERE a * 2 > :m", "number"},
                 {"SELECT 1 FROM t WHERE a LIKE :m", ""},
                 {"SELECT 1 FROM t WHERE a ->> :m", ""},
                 {"SELECT 1 FROM t WHERE a = nullif(:m, '')", ""}});
    }

    void findsWhatIsCompared()
    {
        QFETCH(const QString, sql);
        const Statement statement = statementOf(sql);
        const Counterpart found = counterpartOf(statement, markerRolesIn(statement).first().token);
        QTEST(found.isNumber ? "number" : described(statement, found.column), "expected");
    }

    void findsFormulas_data()
    {
        addRows(
            {{"INSERT INTO t VALUES (:a * 2, :b), (-:a, (coalesce(:b, 0)))", ":a * 2;-:a;coalesce(:b, 0)"},
             {"SELECT n * :a + 1, n - (:a + 1), n * trim(:a)::int", ":a + 1;trim(:a)::int"},
             {"SELECT CAST(trim(:a) AS date), CASE WHEN :a = '' THEN 0 END",
              "trim(:a);CASE WHEN :a = '' THEN 0 END"},
             {"SELECT nextval(:a), random() * :a, coalesce(:a, n), mine.round(:a), (SELECT :a), 1 + 2", ""}});
    }

    void findsFormulas()
    {
        QFETCH(const QString, sql);
        const Statement statement = statementOf(sql);
        QStringList found;
        for (const Formula &formula : formulasIn(statement))
            found << textOf(statement, formula.span);
        QTEST(found.join(';'), "expected");
    }

    void aLoopAsksForItsPlacesOnce()
    {
        struct CountingFinder : PlaceFinder
        {
            Places placesOf(const Statement &, const MarkerUses &uses) override
            {
                ++questions;
                return {QList<Place>(uses.size(), {Type(Kind::Decimal, 10, 2), Place::Forced})};
            }
            Value evaluate(const Statement &, const Values &) override { throw Error("evaluated"); }

            int questions = 0;
        } warehouse;
        const Statement insert = statementOf("INSERT INTO t VALUES (:price, :text, :n * 2)");
        const Type money(Kind::Decimal, 10, 2);
        MarkerResolver resolver;
        for (int n = 0; n < 300; ++n) {
            resolver.resolve(insert,
                             {{"price", n % 7 == 0 ? Value::null(money) : Value::fromCount(money, n)},
                              {"text", Value::text(QString::number(n))},
                              {"n", Value::integer(n)}},
                             warehouse);
        }
        // For the markers, and for the formula.
        QCOMPARE(warehouse.questions, 2);
    }

    void anyWordsGiveSpansInsideTheStatement()
    {
        const QStringList words =
            QString(":m :m :m ( ( ) ) , , = < + * || :: . [ ] a 1 'x' insert into values select "
                    "from update set case when then end as in not between and coalesce cast "
                    "merge using on matched pivot with interval")
                .split(' ');
        const QStringList starts{"", "INSERT INTO t ", "UPDATE t SET ",
                                 "MERGE INTO t USING s ON a WHEN MATCHED THEN UPDATE "};
        QRandomGenerator random(13);
        for (int round = 0; round < 5000; ++round) {
            QString sql = starts[random.bounded(starts.size())];
            for (int length = random.bounded(1, 14); length > 0; --length)
                sql += words[random.bounded(words.size())] + ' ';
            const Statement statement = withBracketedLists(statementOf(sql));
            QList<TokenSpan> spans;
            for (const Formula &formula : formulasIn(statement))
                spans << formula.span;
            for (const MarkerRole &role : markerRolesIn(statement)) {
                spans += columnThatStores(statement, role.token).value_or(ColumnMention()).tables;
                spans += counterpartOf(statement, role.token).column.value_or(ColumnMention()).tables;
            }
            for (const TokenSpan span : std::as_const(spans))
                QVERIFY2(span.from >= 0 && span.size() >= 0 && span.to <= statement.size(), qPrintable(sql));
            QCOMPARE(withPlannablePivots(statement).size(), statement.size());
            if (const std::optional<MergeStatement> merge = MergeStatement::read(statement))
                QVERIFY2(merge->withColumnsByName({"a"}, {"a"}).size() >= statement.size() - 2,
                         qPrintable(sql));
        }
    }
};

ROWCALL_SUITE(MarkerWordsTest)

} // namespace rowcall::test

#include "marker_words_test.moc"
