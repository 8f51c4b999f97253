#include "model/run/sql_executor.h"

#include "model/data/wording.h"
#include "model/sql/error_place.h"
#include "model/warehouse/appended_rows.h"

namespace rowcall {
namespace {

/// Runs `work`, and puts file and line in front of its error.
template <typename Work>
auto locatingErrors(const Code &code, Work work)
{
    try {
        return work();
    } catch (const UnconfirmedCommit &) {
        throw;
    } catch (const Error &error) {
        throw Error(describeAt(error, code.path, code.text));
    }
}

class SqlWorker final : public Worker
{
public:
    SqlWorker(const Code &code, const Script &script, Warehouse &warehouse)
        : m_code(code)
        , m_script(script)
        , m_warehouse(warehouse)
        , m_session(warehouse.openTaskSession())
    {
    }

    void run(AttemptCall &call) override
    {
        const SqlResult result = locatingErrors(m_code, [&] {
            try {
                return m_session->runAttempt(m_script, call.parameters, call.ending, call.stop, call.receipt);
            } catch (const Error &error) {
                call.output.appendedTable = appendedBeforeFailure(m_script, call.parameters, error.position(),
                                                                  m_warehouse.dialect() != Dialect::Spark);
                throw;
            }
        });
        call.output = outputOf(result);
    }

    QList<Batch<TaskOutput>> planBatches(const QList<Bindings> &attempts,
                                         const std::stop_token &stop) override
    {
        QList<Batch<TaskOutput>> batches;
        for (const Batch<SqlResult> &batch : m_session->planBatches(m_script, attempts, stop)) {
            batches.append(
                {batch.members,
                 [run = batch.run](const QList<Receipt> &receipts, const std::stop_token &runStop) {
                     QList<TaskOutput> outputs;
                     for (const SqlResult &result : run(receipts, runStop))
                         outputs << outputOf(result);
                     return outputs;
                 },
                 batch.takesReceipts});
        }
        return batches;
    }

    void check(const Bindings &parameters, const std::stop_token &stop) override
    {
        if (!m_analyzer)
            m_analyzer = m_warehouse.openAnalyzer();
        m_analyzer->checkValues(m_script, parameters, stop);
    }

private:
    const Code &m_code;
    const Script &m_script;
    Warehouse &m_warehouse;
    std::unique_ptr<TaskSession> m_session;
    std::unique_ptr<SqlAnalyzer> m_analyzer;
};

} // namespace

SqlExecutor::SqlExecutor(Code code, Warehouse &warehouse)
    : m_code(std::move(code))
    , m_script(m_code.text, warehouse.dialect())
    , m_warehouse(warehouse)
{
}

void SqlExecutor::check(const std::stop_token &stop)
{
    locatingErrors(m_code, [&] { m_warehouse.openAnalyzer()->checkSyntax(m_script, stop); });
}

QString SqlExecutor::lastingEffect()
{
    return m_warehouse.openAnalyzer()->lastingEffect(m_script);
}

std::unique_ptr<Worker> SqlExecutor::createWorker()
{
    return std::make_unique<SqlWorker>(m_code, m_script, m_warehouse);
}

TaskOutput outputOf(const SqlResult &result)
{
    return TaskOutput::of(result.rows, describeChanges(result));
}

QString describeChanges(const SqlResult &result)
{
    return result.changedRows
               ? counted(*result.changedRows, Tr::tr("%1 row changed"), Tr::tr("%1 rows changed"))
               : QString();
}

} // namespace rowcall
