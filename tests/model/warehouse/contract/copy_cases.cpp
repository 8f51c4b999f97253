#include "model/job/copy_type.h"
#include "tests/model/warehouse/contract/contract.h"

namespace rowcall::test {
namespace {

/// Runs a copy, and gives the number of rows or the error.
QString copyBetween(TestWarehouse &db, const QString &from, const QString &to,
                    const QMap<QString, QString> &settings)
{
    Task task{.key = "copy", .type = &copyType(), .warehouse = to};
    task.settings.setText("from_warehouse_id", from);
    for (const auto [field, text] : settings.asKeyValueRange())
        task.settings.setText(field, text);
    return db.box().output(db.box().run({.tasks = {task}}), "copy").section(',', 0, 0);
}

CONTRACT_CASE(aCopyFromItKeepsTypesAndBringsOnlyWhatIsNew, Decimals | StrictTypes)
{
    db.create("orders", "id INTEGER, amount DECIMAL(12,2), name TEXT, changed DATE");
    db.sql("INSERT INTO orders VALUES (1, 217.25, 'O''Hara', DATE '2027-01-01'), (2, -0.10, NULL, DATE "
           "'2027-01-02'), (3, NULL, '', NULL)");
    const auto copy = [&db] {
        return copyBetween(db, db.id(), localWarehouseId,
                           {{"from_table", "orders"}, {"table", "raw.orders"}, {"watermark", "Changed"}});
    };
    QCOMPARE(copy(), "3");
    QCOMPARE(db.box().sql("SELECT DISTINCT typeof(amount), typeof(changed) FROM raw.orders"),
             "DECIMAL(12,2),DATE");
    QCOMPARE(copy(), "0");
    db.sql("INSERT INTO orders VALUES (2, -0.10, NULL, DATE '2027-01-02'), (4, 1, 'd', NULL), (5, 2, 'e', "
           "DATE '2027-01-03')");
    QCOMPARE(copy(), "3");
    QCOMPARE(db.box().sql("FROM raw.orders ORDER BY id"), db.sql("SELECT * FROM orders ORDER BY id"));
}

CONTRACT_CASE(aCopyIntoItAddsAndUpdates, Transactions)
{
    db.box().sql("CREATE TABLE source AS FROM VALUES (1, 'a', 10), (2, 'b', 20), (3, 'c', NULL) AS t(id, "
                 "name, version)");
    const auto copy = [&db](const QString &table, const QString &key) {
        return copyBetween(
            db, localWarehouseId, db.id(),
            {{"from_table", "source"}, {"table", table}, {"watermark", "version"}, {"key", key}});
    };
    QCOMPARE(copy("keyed", "id") + copy("plain", ""), "33");
    db.box().sql("UPDATE source SET name = if(id = 1, 'new', name), version = 30 WHERE id IN (1, 3); INSERT "
                 "INTO source VALUES "
                 "(4, 'd', 20)");
    QCOMPARE(copy("keyed", "id") + copy("plain", ""), "33");
    QCOMPARE(db.sql("SELECT id, name FROM keyed ORDER BY id"), "1,new;2,b;3,c;4,d");
    QCOMPARE(db.sql("SELECT id, name FROM plain ORDER BY id, version"), "1,a;1,new;2,b;3,c;4,d");
}

} // namespace
} // namespace rowcall::test
