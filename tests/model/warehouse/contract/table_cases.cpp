#include "tests/model/warehouse/contract/contract.h"

#include "model/workspace/open_table.h"

namespace rowcall::test {
namespace {

std::unique_ptr<Table> tableIn(TestWarehouse &db)
{
    return openTable(db.box().workspace(), db.warehouse().findTable({"t"}, {}).value().name);
}

/// The rows of t as a grid shows them, and edits to them.
class Grid
{
public:
    explicit Grid(TestWarehouse &db, const TableQuery &query = {})
        : m_table(tableIn(db))
    {
        const std::shared_ptr<TableReader> reader = m_table->read(query, {});
        m_page = reader->page(0, 100, {});
        m_edits = TableEdits::none(reader->description().columns);
    }

    QString rows() const { return rowsText(m_page.rows); }

    void set(int row, int column, const CellText &text)
    {
        m_edits.setCell(m_page.rowIds.at(row), toTextRow(m_page.rows.row(row)), column, text);
    }
    void remove(int row) { m_edits.setDeleted(m_page.rowIds.at(row), toTextRow(m_page.rows.row(row)), true); }
    void add(const EditedCells &cells) { m_edits.added << cells; }
    void rebase() { m_edits = rebased(*m_table, m_edits); }
    void save() { m_table->save(m_edits, {}); }

private:
    std::unique_ptr<Table> m_table;
    TablePage m_page;
    TableEdits m_edits;
};

/// Appends to t the rows of queries on the local warehouse, a page for each.
void appendPages(TestWarehouse &db, const QStringList &queries)
{
    QList<RowSet> pages;
    for (const QString &query : queries)
        pages << db.box().workspace().warehouse(localWarehouseId).openSession()->query(query).rows;
    const auto read = [&pages](const RowSink &sink, const std::stop_token &) {
        std::ranges::for_each(pages, sink);
    };
    tableIn(db)->append({pages.first().columns(), read}, {});
}

CONTRACT_CASE(theCatalogListsTablesViewsAndColumns, {})
{
    db.create("t", "id INTEGER, name TEXT");
    db.sql("CREATE VIEW of_t AS SELECT id FROM t");
    const Catalog catalog = db.warehouse().catalog({});
    const QList<CatalogColumn> columns = catalog.find({"t"}).value().columns;
    QCOMPARE(columns.size(), 2);
    QCOMPARE(columns.last().name, "name");
    const TableName view = catalog.find({"of_t"}).value().name;
    QVERIFY(!openTable(db.box().workspace(), view)->read({}, {})->description().readOnlyReason.isEmpty());
    db.sql("DROP VIEW of_t");
    QVERIFY(!db.warehouse().findTable({"of_t"}, {}));
}

CONTRACT_CASE(theGridSortsAndFilters, {})
{
    db.create("t", "id INTEGER, name TEXT");
    const QString longName = QString(300, 'x') + "A_";
    db.withText("INSERT INTO t VALUES (1, 'a_1'), (2, NULL), (3, 'ab'), (4, :m)", longName);
    QCOMPARE(Grid(db, {"id", Qt::DescendingOrder, "a_"}).rows(), "4," + longName + ";1,a_1");
    QVERIFY(Grid(db, {"name"}).rows().endsWith("2,NULL"));
}

CONTRACT_CASE(theGridFindsAnInstantAsItIsShown, Instants)
{
    db.setTimeZone("Asia/Tokyo");
    db.create("t", "moment TIMESTAMPTZ");
    db.sql("INSERT INTO t VALUES (TIMESTAMP '2027-06-01 02:00:00'), (TIMESTAMP '2027-06-01 17:00:00')");
    QCOMPARE(Grid(db, {.filter = "17:00"}).rows(), "2027-05-31T17:00:00Z");
}

CONTRACT_CASE(theGridSavesAllEditsOrNone, RowChanges)
{
    db.create("t", "id INTEGER PRIMARY KEY, name TEXT, n INTEGER DEFAULT 9");
    db.sql("INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', 3)");
    Grid grid(db, {"id"});
    grid.remove(0);
    grid.set(1, 1, std::nullopt);
    grid.set(2, 2, "03");
    grid.add({{0, "4"}, {1, "it's \\"}});
    grid.save();
    const QString saved = "2,NULL,2;3,c,3;4,it's \\,9";
    QCOMPARE(Grid(db, {"id"}).rows(), saved);

    for (const auto &[column, text] : {std::pair(2, "1.5"), std::pair(0, "3")}) {
        grid = Grid(db, {"id"});
        grid.remove(0);
        grid.set(2, column, text);
        QVERIFY_THROWS_EXCEPTION(Error, grid.save());
        QCOMPARE(Grid(db, {"id"}).rows(), saved);
    }
}

CONTRACT_CASE(theGridNoticesAChangeMadeElsewhere, RowChanges)
{
    db.create("t", "id INTEGER PRIMARY KEY, name TEXT, n DOUBLE");
    db.sql("INSERT INTO t VALUES (1, 'a', 0.5)");
    Grid grid(db);
    grid.set(0, 1, "mine");
    db.sql("UPDATE t SET n = 1.5");
    VERIFY_FAILS(grid.save(), "changed or deleted elsewhere");
    grid.rebase();
    grid.save();
    QCOMPARE(Grid(db).rows(), "1,mine,1.5");
}

CONTRACT_CASE(aNewRowMayBeAllDefaults, RowChanges)
{
    db.create("t", "id BIGINT DEFAULT 1 PRIMARY KEY, n INTEGER DEFAULT 9");
    Grid grid(db);
    grid.add({});
    grid.save();
    QCOMPARE(Grid(db).rows(), "1,9");
}

CONTRACT_CASE(theGridRoundsNothing, RowChanges | Decimals)
{
    db.create("t", "id INTEGER PRIMARY KEY, price DECIMAL(6,2)");
    Grid grid(db);
    grid.add({{0, "1"}, {1, "1.005"}});
    VERIFY_FAILS(grid.save(), "1.005");
    QCOMPARE(Grid(db).rows(), "");
}

CONTRACT_CASE(rowsAreAppendedExactlyAndByName, {})
{
    db.create("t",
              "id BIGINT, s TEXT, d DOUBLE, b BLOB, day DATE, stamp TIMESTAMP, ok BOOLEAN, other INTEGER");
    const QString columns = R"(
        CASE WHEN range > 0 THEN 'O''Hara \ ? :x 🏔' || range END AS s, range / 7 AS d, 'a\x00\xFF'::BLOB AS b,
        DATE '2028-02-29' AS "day", TIMESTAMP '2027-03-28 02:30:00.000001' AS stamp, range = 1 AS ok)";
    const QString id = "9007199254740993 + range AS ID";
    appendPages(db, {"SELECT " + columns + ", " + id + " FROM range(2)",
                     "SELECT " + columns + ", " + id + " FROM range(2, 400)"});
    QCOMPARE(db.sql("SELECT * FROM t ORDER BY id").split(';'),
             db.box().sql("SELECT " + id + ", " + columns + ", NULL FROM range(400)").split(';'));
}

CONTRACT_CASE(anAppendThatWouldLoseSomethingAddsNothing, {})
{
    db.create("t", "n INTEGER, day DATE");
    VERIFY_FAILS(appendPages(db, {"SELECT 1.0 AS n", "SELECT 1.5 AS n"}), "Column n: “1.5”");
    VERIFY_FAILS(appendPages(db, {"SELECT TIMESTAMP '2027-01-01 12:00' AS day"}), "Column day");
    VERIFY_FAILS(appendPages(db, {"SELECT 1 AS n, 2 AS more"}), "no column more");
    QCOMPARE(db.sql("SELECT count(*) FROM t"), "0");
}

CONTRACT_CASE(anAppendKeepsPlacesAndInstants, Decimals | Instants)
{
    db.setTimeZone("Europe/Berlin");
    db.create("t", "price DECIMAL(19,2), moment TIMESTAMPTZ");
    VERIFY_FAILS(appendPages(db, {"SELECT 1.005 AS price"}), "Column price");
    appendPages(
        db, {"SELECT 12345678901234567.890 AS price, TIMESTAMPTZ '2027-07-01 10:00:00.000001Z' AS moment"});
    QCOMPARE(db.sql("SELECT * FROM t"), "12345678901234567.89,2027-07-01T10:00:00.000001Z");
}

CONTRACT_CASE(anAppendIsOneTransaction, RowChanges)
{
    db.create("t", "id BIGINT PRIMARY KEY, n INTEGER DEFAULT 9");
    QVERIFY_THROWS_EXCEPTION(Error,
                             appendPages(db, {"SELECT range AS id FROM range(3)", "SELECT 2::BIGINT AS id"}));
    appendPages(db, {"SELECT 1 AS id"});
    QCOMPARE(db.sql("SELECT * FROM t"), "1,9");
}

} // namespace
} // namespace rowcall::test
