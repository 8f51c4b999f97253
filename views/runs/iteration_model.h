#pragma once

#include "views/grid/grid_model.h"
#include "views/grid/page_cache.h"
#include "views/runs/iteration_columns.h"
#include "views/runs/loop_progress.h"
#include "views/runs/step_cells.h"

namespace rowcall {

/// The iterations of one loop, live: number, status, input columns, steps, times and a timeline.
class IterationModel final : public GridModel
{
    Q_OBJECT

public:
    /// In the last column: a QLineF whose x1 and x2, from 0 to 1, are when the iteration ran.
    enum { TimelineRole = Qt::UserRole + 100 };

    IterationModel(Project &project, QObject *parent);

    /// `key` is the loop's, as its run saw it.
    void showLoop(const TaskRecord &loop, const QStringList &key);
    /// Shows only the iterations in `state`, or with nothing all.
    void setStateFilter(std::optional<State> state);
    std::optional<State> stateFilter() const { return m_stateFilter; }
    /// Shows only the iterations that have `text` in an input or in their error.
    void setTextFilter(const QString &text);
    /// Shows only these, or with none all.
    void setOnly(const QList<int> &numbers);
    const IterationQuery &query() const { return m_query; }
    /// As a click on the header does.
    void sortBySection(int section);
    /// Lets the running iterations' durations grow.
    void tick() { announceAllChanged(); }

    const TaskRecord &loop() const { return m_progress.loop(); }
    int numberAt(int row) const { return indexAt(row) + 1; }
    /// -1 if it is filtered out.
    int rowOf(int number) const;
    std::optional<Status> statusOf(int number) const { return m_progress.statusAt(number - 1); }
    /// -1 if there is none, or until all statuses have been read.
    int firstRowWhere(const std::function<bool(State)> &isWanted) const;
    /// The step that a column shows, or wholeRow.
    int stepAt(int section) const;
    /// The values by which people know the iteration; empty until they have been read.
    QString nameOf(int number) const;

    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// The loop has been swapped for another, or its first rows have come.
    void loaded();
    /// Filters or sorting have been applied.
    void arranged();
    /// Another page of inputs or row counts has come.
    void pageRead();

protected:
    int availableRows() const override { return m_rowCount; }

private:
    using Column = IterationColumn;

    int indexAt(int row) const { return m_shown ? m_shown->at(size_t(row)) : row; }
    void announcePage();
    void applyChanges();
    void reloadInputs();
    void arrange();
    std::optional<RowOrder> wantedRows() const;
    void showRows();
    QVariant timingData(const Status &status, Column::Kind column, int role) const;
    QString sampleOf(const Column &column) const;

    Project &m_project;
    LoopProgress m_progress;
    qint64 m_shownInputs = 0;
    Fields m_inputColumns;
    QStringList m_key;
    QList<Column> m_columns;
    int m_rowCount = 0;
    std::optional<State> m_stateFilter;
    IterationQuery m_query;
    SortKey m_sortedSection;
    RowSet m_allInputs;              ///< Read when a query first needs them.
    std::optional<RowOrder> m_order; ///< What the query picks; nothing for all in their own order.
    std::optional<RowOrder> m_shown; ///< The same, after the state filter.
    QTimer m_rearrangeTimer;
    Request m_arranging;
    mutable PageCache<RowSet> m_inputs;
    mutable StepCells m_stepCells;
    Request m_firstPage;
};

} // namespace rowcall
