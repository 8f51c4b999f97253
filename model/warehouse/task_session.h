#pragma once

#include "model/warehouse/session.h"

namespace rowcall {

/// Proof that an attempt's writes were committed, because it is written in the same transaction.
struct Receipt
{
    QString run; ///< Empty for no receipt.
    QByteArray note;
};

/// Attempts that can be made together, with the outcome that they would have one by one.
template <typename Result>
struct Batch
{
    QList<qsizetype> members; ///< Their places among those that were asked about, ascending.
    /// Gives a result for each member. If it throws, none of them has had an effect.
    std::function<QList<Result>(const QList<Receipt> &, const std::stop_token &)> run;
    bool takesReceipts = false;
};

/// How attempts of a script may be made together.
enum class Batching { None, OneQuery, OneCommit, OneRoundTrip };

/// Runs the attempts of a task, beside those of other tasks. Threads, failures and stop requests are as for
/// Session.
class TaskSession
{
public:
    enum class Ending { Commit, RollBack };

    virtual ~TaskSession() = default;

    /// Runs a task's script as one transaction, and leaves no state for the next attempt to see.
    virtual SqlResult runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                 std::stop_token stop, const Receipt &receipt) = 0;

    virtual Batching batchingOf(const Script &script) = 0;
    /// Changes nothing. Attempts that are in no batch have to be made one by one. The batches are valid while
    /// the script and this session live.
    virtual QList<Batch<SqlResult>> planBatches(const Script &script, const QList<Bindings> &attempts,
                                                const std::stop_token &stop) = 0;

    /// Like runAttempt() with Commit, but session state lasts until forgetState(). For the statements of a
    /// notebook.
    virtual SqlResult runStep(const Script &script, const Bindings &bindings, std::stop_token stop) = 0;
    virtual void forgetState() = 0;
    /// On Spark, the URL by which a notebook joins this session until forgetState(). It may hold a secret.
    virtual QString sparkUrl(const std::stop_token & /*stop*/) { return {}; }
    /// Whether a query may write or leave session state, through the functions that it calls.
    virtual bool hasHiddenEffects(const Statement & /*query*/, const std::stop_token & /*stop*/)
    {
        return false;
    }
};

} // namespace rowcall
