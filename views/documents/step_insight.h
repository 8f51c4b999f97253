#pragma once

#include "model/run/unchanged_rows.h"
#include "views/documents/project.h"

namespace rowcall {

/// What is known of a job's steps, and of the rows that its loops have done. JobInsight keeps it up to date.
class StepInsight final : public QObject
{
    Q_OBJECT

public:
    StepInsight(Project &project, JobDocument &document);

    /// The steps that commit with this one, itself among them; none if it can never share a transaction.
    /// Nothing while that is not known.
    std::optional<QStringList> transactionOf(const QString &stepKey) const;
    /// Known only for a loop that runs only new or changed rows.
    std::optional<PendingRows> pendingRowsOf(const QString &loopKey) const;
    /// Known only for a step that is one SELECT, after readStepsBefore().
    QStringList outputColumns(const QString &stepKey) const { return m_outputColumns.value(stepKey); }

    /// Does nothing unless the job or its code has changed.
    void lookAgain();
    void countPendingRows();
    /// Previews the steps before this one for the first row. Does nothing for a task that is no step.
    void readStepsBefore(const QString &taskKey);

signals:
    void changed();

private:
    /// A server is not contacted for the sake of a hint, since that can start a cluster.
    bool mayContact(const Task &step) const;
    void findTransactions();

    Project &m_project;
    JobDocument &m_document;
    QStringList m_sources;
    QString m_readBefore;
    QHash<QString, QStringList> m_transactions;
    QHash<QString, PendingRows> m_pendingRows;
    QHash<QString, QStringList> m_outputColumns;
    Request m_transactionRequest;
    Request m_pendingRequest;
    Request m_outputRequest;
};

} // namespace rowcall
