#include "model/data/json.h"
#include "model/data/key_proposal.h"
#include "model/data/row_index.h"
#include "model/job/loop_inputs.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class RowIndexTest : public QObject
{
    Q_OBJECT

    /// From a header such as "region, id int, day date" and rows such as "North, 1, 2027-01-31".
    static RowSet tableOf(const QStringList &lines)
    {
        const QHash<QString, Type> types{{"", Type(Kind::Text)},
                                         {"int", Type(Kind::Integer, 32)},
                                         {"money", Type(Kind::Decimal, 10, 2)},
                                         {"bool", Type(Kind::Boolean)},
                                         {"date", Type(Kind::Date)},
                                         {"moment", Type(Kind::Timestamp)}};
        Fields columns;
        for (const QString &column : lines.first().split(", "))
            columns.append({column.section(' ', 0, 0), types[column.section(' ', 1)]});
        RowSet rows(columns);
        for (const QString &line : lines.mid(1)) {
            Values cells;
            for (const QString &cell : line.split(", "))
                cells.push_back(cell == "NULL" ? Value()
                                               : parseValue(cell, columns[qsizetype(cells.size())].type));
            rows.append(cells);
        }
        return rows;
    }

    static RowSet randomTable(QRandomGenerator &random)
    {
        static const QStringList texts{"NULL", "", "a", "aa", "A", "ä"};
        QStringList lines{"a, b, c int"};
        for (int row = random.bounded(30); row > 0; --row)
            lines << QString("%1, %2, %3")
                         .arg(texts[random.bounded(6)], texts[random.bounded(6)],
                              QString::number(random.bounded(40)));
        return tableOf(lines);
    }

private slots:
    void findsWhatAScanFinds()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 200; ++round) {
            const RowSet rows = randomTable(random);
            RowIndex index(rows, {"A", "b"});
            QList<TextRow> keys;
            for (qsizetype row = 0; row < rows.rowCount(); ++row)
                keys << toTextRow(rows.row(row)).first(2);
            bool isUnique = true;
            for (qsizetype row = 0; row < keys.size(); ++row) {
                const QByteArray key = rowKey(keys[row], {0, 1});
                QCOMPARE(index.find(key), keys.indexOf(keys[row]));
                QCOMPARE(index.firstLike(row), keys.indexOf(keys[row]));
                QCOMPARE(index.nextLike(row), keys.indexOf(keys[row], row + 1));
                QCOMPARE(index.take(key), row);
                isUnique = isUnique && keys.count(keys[row]) == 1;
            }
            for (const TextRow &key : keys)
                QCOMPARE(index.take(rowKey(key, {0, 1})), -1);
            QCOMPARE(index.find(rowKey(TextRow{"b", "b"}, {0, 1})), -1);
            QCOMPARE(index.isUnique(), isUnique);
            QCOMPARE(!RowIndex::firstRepeat(rows, {"a", "b"}), isUnique);
        }
    }

    void usesAllValuesWithoutAKey()
    {
        const RowIndex index(tableOf({"a, n int", "x, 1", "x, 2", "x, 1"}));
        QCOMPARE(index.nextLike(0), 2);
        QCOMPARE(index.find(rowKey(TextRow{"x", "2"}, {0, 1})), 1);
    }

    void namesAMissingColumn() { VERIFY_FAILS(RowIndex(tableOf({"a, b"}), {"path"}), "the column path"); }

    void sharesTheKeyOnlyIfBothSidesHaveAllOfIt()
    {
        QCOMPARE(SharedColumns({"id", "day", "x"}, {"DAY", "ID"}, {"id"}).names, QStringList{"ID"});
        QCOMPARE(SharedColumns({"id", "day", "x"}, {"DAY", "ID"}, {"id", "x"}).names,
                 (QStringList{"ID", "DAY"}));
    }

    void proposesAKey_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("key");
        const auto add = [](const char *name, const QStringList &lines, const QString &key) {
            QTest::newRow(name) << lines << key;
        };
        add("identifier", {"manager, branchId int", "Ann, 1", "Bo, 2"}, "branchId");
        add("files", {"name, path, size int", "a.csv, in/a.csv, 1", "b.csv, in/b.csv, 2"}, "path");
        add("watermark", {"last_id int, table_name", "7, orders", "9, items"}, "table_name");
        add("two names before one measure",
            {"budget money, region, product", "1.00, N, tea", "2.00, N, rum", "3.00, S, tea"},
            "region product");
        add("a day", {"day date, loaded_on date", "2027-01-01, 2027-02-01", "2027-01-02, 2027-02-02"}, "day");
        add("one row", {"active bool, at moment, source", "true, 2027-01-01 00:00:00, erp"}, "source");
        add("no rows", {"threshold int, segment"}, "segment");
        add("nothing better", {"region, at moment", "N, 2027-01-01 00:00:00", "N, 2027-01-01 01:00:00"},
            "at");
        add("equal rows", {"a, b", "x, y", "x, z", "x, y"}, "");
    }

    void proposesAKey()
    {
        QFETCH(const QStringList, lines);
        QTEST(proposeKey(tableOf(lines)).join(' '), "key");
    }

    void proposesNothingForPlainItems()
    {
        QCOMPARE(proposeKey(LoopInputs::fromList(parseJson("[1, 2]")).rows()), QStringList());
    }

    void proposesTheFewestColumns()
    {
        const QList<QStringList> bySize{{"a"},      {"b"},      {"c"},          {"a", "b"},
                                        {"a", "c"}, {"b", "c"}, {"a", "b", "c"}};
        QRandomGenerator random(2);
        for (int round = 0; round < 200; ++round) {
            const RowSet rows = randomTable(random);
            const auto best = std::ranges::find_if(
                bySize, [&rows](const QStringList &key) { return RowIndex(rows, key).isUnique(); });
            QCOMPARE(proposeKey(rows), best == bySize.end() ? QStringList() : *best);
        }
    }
};

ROWCALL_SUITE(RowIndexTest)

} // namespace rowcall::test

#include "row_index_test.moc"
