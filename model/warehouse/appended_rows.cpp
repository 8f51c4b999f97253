#include "model/warehouse/appended_rows.h"

#include "model/data/error.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/table_claim.h"

namespace rowcall {

void AppendedRows::note(const Statement &statement, const Bindings &bindings)
{
    const TableUse use = tableUseOf(statement, bindings);
    const bool isUpsert = statement.at(1).isOneOf({"or", "ignore"}) || statement.at(0).is("replace")
                          || statement.findOuter("conflict") >= 0 || statement.findOuter("duplicate") >= 0;
    for (const WrittenTable &written : use.written) {
        if (createsTemporary(statement) || (written.isRead && !statement.at(0).isOneOf({"update", "alter"})))
            m_replaced.insert(written.name);
        else if (!written.isRead && !isUpsert && !statement.at(0).is("create")
                 && !use.read.contains(written.name))
            noteAppend(written.name);
    }
}

void AppendedRows::noteAppend(const QString &table)
{
    if (m_table.isEmpty() && !m_replaced.contains(table))
        m_table = table;
}

QString appendedBeforeFailure(const Script &script, const Bindings &bindings, qsizetype position,
                              bool hasTransactions)
{
    AppendedRows committed;
    std::optional<AppendedRows> inTransaction;
    if (hasTransactions && !effectOf(script).controlsTransaction)
        inTransaction.emplace();
    for (const Statement &statement : script.statements()) {
        if (position >= 0 && statement.end() > position)
            break;
        if (effectOf(statement).appendsToFiles) {
            const qsizetype to = statement.findOuter("to");
            return statement.at(to + 1).type == Token::String ? statement.at(to + 1).text
                                                              : Tr::tr("its files");
        }
        if (beginsTransaction(statement)) {
            inTransaction = committed;
        } else if (endsTransaction(statement)) {
            if (inTransaction && statement.at(0).isOneOf({"commit", "end"}))
                committed = *inTransaction;
            inTransaction.reset();
        } else {
            (inTransaction ? *inTransaction : committed).note(statement, bindings);
        }
    }
    return committed.table();
}

} // namespace rowcall
