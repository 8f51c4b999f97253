#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <latch>

namespace rowcall::test {

/// The writes of the editor and the grid, beside others on the local warehouse.
class SessionWritesTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<Session> openSession()
    {
        return m_box.workspace().warehouse(localWarehouseId).openSession();
    }

    Sandbox m_box;

private slots:
    void init() { m_box.sql("CREATE OR REPLACE TABLE counter AS SELECT 0 AS n"); }

    void aTransactionThatCollidesIsRunAgain()
    {
        std::latch bothHaveRead(2);
        const auto increment = [&](QString &error) {
            const std::unique_ptr<Session> session = openSession();
            bool isFirstTry = true;
            const auto work = [&] {
                const Value seen = session->query("FROM counter").rows.cell(0, 0);
                if (std::exchange(isFirstTry, false))
                    bothHaveRead.arrive_and_wait();
                session->query("UPDATE counter SET n = :seen + 1", {{"seen", seen}});
            };
            error = errorOf([&] { session->transact(work, {}); });
        };
        QString firstError;
        QString secondError;
        std::jthread other(increment, std::ref(secondError));
        increment(firstError);
        other.join();
        QCOMPARE(firstError + secondError, "(no error)(no error)");
        QCOMPARE(m_box.sql("FROM counter"), "2");
    }

    void aTransactionLeftOpenKeepsNobodyWaiting()
    {
        const std::unique_ptr<Session> editor = openSession();
        editor->query("BEGIN; UPDATE counter SET n = 1; COMMIT; BEGIN; UPDATE counter SET n = 2");
        QCOMPARE(m_box.sql("BEGIN; CREATE TABLE other AS FROM counter; COMMIT; FROM other"), "1");
    }
};

ROWCALL_SUITE(SessionWritesTest)

} // namespace rowcall::test

#include "session_writes_test.moc"
