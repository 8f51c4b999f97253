#include "model/run/load_executor.h"

#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/job/task_settings.h"
#include "model/table/import/import_writer.h"
#include "model/table/import/importer.h"
#include "model/table/import/table_shaper.h"

namespace rowcall {

namespace {

QString standInFor(const Task &task)
{
    const QString insert = "INSERT INTO IDENTIFIER(:table) VALUES (NULL)";
    if (task.text("mode") != "append")
        return "DELETE FROM IDENTIFIER(:table); " + insert;
    return task.text("file_column").isEmpty()
               ? insert
               : "DELETE FROM IDENTIFIER(:table) WHERE file = :path; " + insert;
}

/// A line for each choice, with the member of the task that makes it.
QString settingLines(const QList<ImportChoice> &choices)
{
    QString lines;
    for (const ImportChoice &choice : choices) {
        const Value value = Value::text(choice.value);
        const QByteArray json =
            toJson(choice.column.isEmpty() ? value : Value::record({{choice.column, value}}));
        lines += '\n'
                 + Tr::tr("%1: set \"%2\" to %3 in the task.")
                       .arg(choice.label, choice.setting, QString::fromUtf8(json));
    }
    return lines;
}

QString logOf(const ImportSource &source, const QString &summary)
{
    QStringList lines{summary};
    for (const ImportNotice &notice : source.notices)
        lines << notice.text;
    return lines.join('\n');
}

} // namespace

class LoadExecutor::Loader final : public Worker
{
public:
    explicit Loader(const LoadExecutor &executor)
        : m_executor(executor)
    {
    }

    void run(AttemptCall &call) override
    {
        // As it is given, since a later step finds the rows by that text.
        const QString path = requiredText(call, "path");
        try {
            if (!m_executor.hasTable())
                read(path, call);
            else if (call.transaction)
                load(path, *call.transaction, call);
            else
                loadAlone(path, call);
        } catch (const UnconfirmedCommit &) {
            throw;
        } catch (const Error &error) {
            call.output = {};
            // The import's remedies are options of its command, which a task does not have.
            if (const QList<ImportChoice> choices = ImportProblem::of(error).choices; !choices.isEmpty())
                throw Error(error.message() + settingLines(choices)).at({path});
            error.raiseAt({path});
        }
    }

private:
    static QString requiredText(const AttemptCall &call, const QString &field)
    {
        const QString text = toCellText(*findValue(call.parameters, field)).value_or(QString());
        if (text.trimmed().isEmpty())
            throw Error(Tr::tr("\"%1\" is empty.").arg(field));
        return text;
    }

    /// The task's settings, with their references resolved.
    JsonObject settingsFor(const AttemptCall &call) const
    {
        JsonObject settings = m_executor.m_task.settings;
        for (const auto &[field, value] : call.parameters)
            settings.set(field, value.isNull() ? value : Value::text(toText(value)));
        return settings;
    }

    void read(const QString &path, AttemptCall &call) const
    {
        const auto source =
            openImport(path, ImportOptions::fromJson(settingsFor(call)), {}, m_executor.m_local, call.stop);
        if (source->problem)
            source->problem->raise();
        checkOutputLimits(source->rowCount, 0);
        RowSet rows(source->columns);
        source->read(
            source->rowCount,
            [&rows](const RowSet &page) {
                rows.append(page);
                checkOutputLimits(rows);
            },
            call.stop);
        call.output =
            TaskOutput::of(rows, logOf(*source, Tr::tr("%Ln row(s) read", nullptr, rows.rowCount())));
    }

    void loadAlone(const QString &path, AttemptCall &call)
    {
        if (!m_session)
            m_session = m_executor.m_warehouse.openTaskSession();
        locate(call);
        if (!m_session->canShareTransaction(m_executor.m_standIn, call.stop))
            throw Error(
                Tr::tr("This database has no transactions, so rows could not be added all or nothing."));
        m_session->transact({{m_executor.sharedScript(call.parameters)},
                             [&](Transaction &transaction) { load(path, transaction, call); },
                             {call.receipt},
                             call.ending},
                            call.stop);
    }

    /// Looking through the catalog takes longer than loading a small file, so a name is looked up once.
    const ImportTarget &locate(const AttemptCall &call)
    {
        if (const QString name = requiredText(call, "table"); name != m_locatedName) {
            m_located = ImportTarget::located(name, m_executor.m_warehouse, call.stop);
            m_locatedName = name;
        }
        return m_located;
    }

    void load(const QString &path, Transaction &transaction, AttemptCall &call)
    {
        const Task &task = m_executor.m_task;
        const JsonObject settings = settingsFor(call);
        ImportTarget target = locate(call);
        target.columns = transaction.storedColumnsOf(target.table, call.stop).value_or(Fields());
        target.mode = ImportMode(importModeWords().indexOf(task.text("mode")));
        for (const QString &key : textsIn(task.setting("key")))
            target.keys << toText(evaluate(Template(key), call.valueOf));
        target.fileColumn = settings.text("file_column");
        target.fileTag = path;

        const auto source = openImportFor(target, transaction, path, ImportOptions::fromJson(settings),
                                          m_executor.m_local, call.stop);
        ImportWriter(*source, target, m_executor.m_warehouse, transaction, call.stop).write(source->rowCount);

        const Value count = Value::fromCount(Type(Kind::Integer, 64), source->rowCount);
        RowSet loaded(Fields{{"rows", count.type()}});
        loaded.append(Values{count});
        call.output = TaskOutput::of(
            loaded,
            logOf(*source,
                  Tr::tr("%Ln row(s) loaded into %1", nullptr, source->rowCount).arg(target.table.brief())));
        call.output.values = {{"rows", count}};
    }

    const LoadExecutor &m_executor;
    std::unique_ptr<TaskSession> m_session;
    QString m_locatedName;
    ImportTarget m_located;
};

LoadExecutor::LoadExecutor(const Task &task, const ExecutorContext &context)
    : m_task(task)
    , m_local(context.environment.warehouse(localWarehouseId))
    , m_warehouse(context.environment.warehouse(task.warehouse))
    , m_standIn(standInFor(task), m_warehouse.dialect())
{
}

QString LoadExecutor::lastingEffect()
{
    if (!hasTable() || changesTablesInTransactions(m_warehouse.dialect()))
        return {};
    return Tr::tr("If it creates its table, that stays on this database, without rows.");
}

Warehouse *LoadExecutor::sharedWarehouse(const std::stop_token &stop)
{
    return hasTable() && m_warehouse.openTaskSession()->canShareTransaction(m_standIn, stop) ? &m_warehouse
                                                                                             : nullptr;
}

std::unique_ptr<Worker> LoadExecutor::createWorker()
{
    return std::make_unique<Loader>(*this);
}

} // namespace rowcall
