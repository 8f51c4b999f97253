#pragma once

#include "model/warehouse/session.h"

namespace rowcall {

struct Preview
{
    RowSet rows;
    qint64 totalRows = 0;
};

/// Answers questions about SQL, and changes nothing. Threads, failures and stop requests are as for Session.
class SqlAnalyzer
{
public:
    virtual ~SqlAnalyzer() = default;

    /// Whether the warehouse's parser shows the script to be one SELECT.
    virtual bool isOneSelect(const Script &script) = 0;
    /// At least the first `maxRows` rows of a script that is one SELECT, read without changing anything.
    virtual Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                            std::stop_token stop) = 0;

    /// Throws if the script does not parse. Runs nothing.
    virtual void checkSyntax(const Script &script, const std::stop_token &stop) = 0;
    /// Throws if one of `bindings` cannot be used where its marker stands. Changes nothing.
    virtual void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) = 0;
    /// Throws if the script names a table or column that does not exist now, where the warehouse can be asked
    /// without running it. Other faults are passed over, so `bindings` may be stand-ins.
    virtual void checkNames(const Script &script, const Bindings &bindings, const std::stop_token &stop) = 0;
    /// Whether running the script may leave a table or column that does not exist now.
    virtual bool mayChangeCatalog(const Script &script, const std::stop_token &stop) = 0;
    /// Why rolling the script back would not undo all that it does; nothing if it would.
    virtual QString lastingEffect(const Script &script) = 0;
    /// The name of the one table that a lone SELECT reads; nothing for any other script.
    virtual QStringList soleTable(const Script &script, const std::stop_token &stop) = 0;

    /// Of such a SELECT: whether a column of its output could have one of these names but other values than
    /// the table's.
    virtual bool redefinesAny(const Script &script, const QStringList &columns) = 0;
};

Error hasNoPreview();

} // namespace rowcall
