#include "model/run/copy_executor.h"

#include "model/data/value_text.h"

#include "model/job/task_settings.h"
#include "model/table/copy/table_copy.h"
#include "model/table/import/table_shaper.h"

#include <QElapsedTimer>

namespace rowcall {

namespace {

constexpr qint64 copyProgressMilliseconds = 200;

/// A key may come from one cell, as a list or as "a, b".
QStringList keyColumnsIn(const Value &value)
{
    if (value.isNull())
        return {};
    QStringList names = value.kind() == Kind::List ? textsIn(value) : toText(value).split(',');
    for (QString &name : names)
        name = name.trimmed();
    names.removeAll(QString());
    return names;
}

} // namespace

class CopyExecutor::Copier final : public Worker
{
public:
    explicit Copier(CopyExecutor &executor)
        : m_executor(executor)
    {
    }

    ImportTarget reservedTarget(const AttemptCall &call) const
    {
        ImportTarget target = targetOf(call);
        if (target.mode == ImportMode::Replace || !textOf("watermark", call).isEmpty())
            m_executor.reserve(target.table.readable(), call.iteration);
        return target;
    }

    void run(AttemptCall &call) override
    {
        // Looking the name up inside the transaction would hold other writers up.
        const ImportTarget target = reservedTarget(call);
        if (call.transaction) {
            copy(target, *call.transaction, call);
            return;
        }
        if (!m_session)
            m_session = m_executor.m_to.openTaskSession();
        const BoundScript standIn = m_executor.sharedScript(call.parameters);
        if (!m_session->canShareTransaction(standIn.script, call.stop))
            throw Error(
                Tr::tr("This database has no transactions, so rows could not be added all or nothing."));
        m_session->transact({{standIn},
                             [&](Transaction &transaction) { copy(target, transaction, call); },
                             {call.receipt},
                             call.ending},
                            call.stop);
    }

private:
    /// Nothing for NULL.
    QString textOf(const QString &field, const AttemptCall &call) const
    {
        return toCellText(evaluate(Template(m_executor.m_task.text(field)), call.valueOf))
            .value_or(QString())
            .trimmed();
    }

    ImportTarget targetOf(const AttemptCall &call) const
    {
        const Task &task = m_executor.m_task;
        ImportTarget target = ImportTarget::located(textOf("table", call), m_executor.m_to, call.stop);
        for (const QString &key : textsIn(task.setting("key")))
            target.keys += keyColumnsIn(evaluate(Template(key), call.valueOf));
        if (!task.text("mode").isEmpty())
            target.mode = ImportMode(importModeWords().indexOf(task.text("mode")));
        else if (textOf("watermark", call).isEmpty())
            target.mode = ImportMode::Replace;
        else
            target.mode = target.keys.isEmpty() ? ImportMode::Append : ImportMode::Update;
        return target;
    }

    CopySource sourceOf(const AttemptCall &call) const
    {
        const auto &[path, sql] = m_executor.m_code;
        Warehouse &from = m_executor.m_from;
        Transaction *shared = &from == &m_executor.m_to ? call.transaction : nullptr;
        if (path.isEmpty())
            return {from, shared, textOf("from_table", call), call.stop};
        return {from, shared, Script(sql, from.dialect()), path, call.parameters, call.stop};
    }

    void copy(ImportTarget target, Transaction &transaction, AttemptCall &call) const
    {
        target.columns = transaction.storedColumnsOf(target.table, call.stop).value_or(Fields());
        CopySource source = sourceOf(call);

        QElapsedTimer sinceProgress;
        sinceProgress.start();
        const auto onProgress = [&](qint64 rows) {
            if (!sinceProgress.hasExpired(copyProgressMilliseconds))
                return;
            sinceProgress.start();
            call.output.log = Tr::tr("%Ln row(s) read so far", nullptr, rows);
            call.onProgress();
        };
        const CopyOutcome outcome = copyTable(source, {textOf("watermark", call), textOf("look_back", call)},
                                              target, m_executor.m_to, transaction, onProgress, call.stop);
        const Value count = Value::fromCount(Type(Kind::Integer, 64), outcome.rows);
        const Type watermarkType = outcome.watermark.isNull() ? Type(Kind::Text) : outcome.watermark.type();
        RowSet copied(Fields{{"rows", count.type()}, {"watermark", watermarkType}});
        copied.append(Values{count, outcome.watermark});
        call.output = TaskOutput::of(
            copied, Tr::tr("%Ln row(s) copied into %1", nullptr, outcome.rows).arg(target.table.brief()));
        call.output.values = {{"rows", count},
                              {"watermark", outcome.watermark},
                              {"table", Value::text(target.table.readable())}};
    }

    CopyExecutor &m_executor;
    std::unique_ptr<TaskSession> m_session;
};

CopyExecutor::CopyExecutor(const Task &task, const ExecutorContext &context)
    : m_task(task)
    , m_code{task.path, context.snapshot.files.value(task.path)}
    , m_from(context.environment.warehouse(task.text("from_warehouse_id")))
    , m_to(context.environment.warehouse(task.warehouse))
{
    for (const auto &[iteration, table] : context.standingValues(task, "table"))
        m_iterationByTable.insert(toText(table).toLower(), iteration);
}

void CopyExecutor::reserve(const QString &table, int iteration)
{
    const std::lock_guard lock(m_mutex);
    if (const int first = m_iterationByTable.value(table.toLower(), iteration); first != iteration) {
        throw Error(Tr::tr("Row %1 copies into %2 too. Give each row a table of its own, or append or update "
                           "without a watermark.")
                        .arg(first)
                        .arg(table));
    }
    m_iterationByTable.insert(table.toLower(), iteration);
}

QString CopyExecutor::lastingEffect()
{
    return changesTablesInTransactions(m_to.dialect())
               ? QString()
               : Tr::tr("If it creates its table, that stays on this database, without rows.");
}

Warehouse *CopyExecutor::sharedWarehouse(const std::stop_token &stop)
{
    return m_to.openTaskSession()->canShareTransaction(sharedScript({}).script, stop) ? &m_to : nullptr;
}

BoundScript CopyExecutor::sharedScript(const Bindings &known) const
{
    BoundScript standIn{Script("DELETE FROM IDENTIFIER(:table)", m_to.dialect())};
    if (const Value *table = findValue(known, parameterOfSetting("table")))
        standIn.bindings = {{"table", *table}};
    return standIn;
}

std::function<void(const AttemptCall &)> CopyExecutor::reserver()
{
    return [this](const AttemptCall &call) { Copier(*this).reservedTarget(call); };
}

std::unique_ptr<Worker> CopyExecutor::createWorker()
{
    return std::make_unique<Copier>(*this);
}

} // namespace rowcall
