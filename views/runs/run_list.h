#pragma once

#include "views/documents/project.h"

#include <QAbstractListModel>

#include <set>

namespace rowcall {

/// A job's runs, newest first, kept live. Older ones are read a page at a time, as a view reaches the end.
class RunList final : public QAbstractListModel
{
    Q_OBJECT

public:
    enum { IdRole = Qt::UserRole };

    RunList(Project &project, QString jobKey, QObject *parent);

    /// Those that have been read or announced.
    const QList<RunSummary> &runs() const { return m_runs; }
    bool contains(qint64 runId) const;
    const std::set<qint64> &activeIds() const { return m_activeIds; }
    /// Adds a run that was reached some other way, unless it is listed.
    void include(const RunSummary &run);

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_runs.size());
    }
    QVariant data(const QModelIndex &index, int role) const override;
    bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

signals:
    /// A page has been read, or runs have been deleted.
    void loaded();
    /// A run of the job has started or changed. The list has it by now.
    void announced(const rowcall::RunRecord &run, bool isNew);

private:
    void readPage();
    void readAgain();
    int placeOf(qint64 runId) const;
    void update(const RunSummary &run);
    void remove(const QList<qint64> &ids);

    Project &m_project;
    QString m_jobKey;
    QList<RunSummary> m_runs;
    std::set<qint64> m_activeIds;
    qint64 m_oldestRead = 0; ///< Where the next page starts; 0 before the first.
    bool m_hasMore = false;
    Request m_request;
};

} // namespace rowcall
