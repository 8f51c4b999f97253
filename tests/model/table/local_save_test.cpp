#include "model/workspace/open_table.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class LocalSaveTest : public QObject
{
    Q_OBJECT

private slots:
    void anEditFindsItsRowWhileAGridReloads()
    {
        Sandbox box;
        const std::unique_ptr<Table> table = openTable(box.workspace(), {"workspace", "main", "t"});
        for (int round = 0; round < 12; ++round) {
            box.sql("CREATE OR REPLACE TABLE t AS SELECT 'old' AS name, range AS n, [range] AS tags FROM "
                    "range(1000)");
            const TablePage page = table->read({}, {})->page(779, 1, {});
            TableEdits edits = TableEdits::none(page.rows.columns());
            edits.setCell(page.rowIds.first(), toTextRow(page.rows.row(0)), 0, "new");
            // This gives the row another id, and the checkpoint that comes with a reload a third.
            box.sql("UPDATE t SET tags = tags WHERE n = 779");
            const std::jthread grid([&table, round] {
                std::this_thread::sleep_for(std::chrono::milliseconds(round));
                table->read({}, {});
            });
            table->save(edits, {});
            QCOMPARE(box.sql("SELECT n FROM t WHERE name = 'new'"), "779");
        }
    }
};

ROWCALL_SUITE(LocalSaveTest)

} // namespace rowcall::test

#include "local_save_test.moc"
