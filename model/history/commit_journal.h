#pragma once

#include "model/history/attempt_with_tables.h"

#include <QFile>

#include <functional>
#include <mutex>

namespace rowcall {

/// The history takes its records in groups, so a crash loses the last ones. What a run must not lose, because
/// its writes would then be repeated, goes into this file at once. It outlasts the process, but not a power
/// cut.
class CommitJournal
{
public:
    /// What to record for an attempt if its end does not reach the history.
    struct Entry
    {
        AttemptReport report;
        QList<AttemptReport> steps; ///< Those that it has passed, and that no earlier entry has.
        int committingStep = 0;     ///< The last step of the transaction that this is about.
        bool needsReceipt = false;  ///< It counts only if the attempt's receipt is in the warehouse.
    };

    /// The file is made when it is first needed.
    explicit CommitJournal(const QString &path);

    /// Safe to use from any thread. After a failure it takes no more entries.
    void append(const Entry &entry);

    /// Oldest first. There are none if the file is missing.
    static void read(const QString &path, const std::function<void(const Entry &)> &visit);

private:
    std::mutex m_mutex;
    QFile m_file;
    bool m_isBroken = false;
};

} // namespace rowcall
