#pragma once

#include "views/documents/project.h"

#include <QWidget>

namespace rowcall {

/// A view of one loop that has to be read from the history. It reads only while it is visible, and while the
/// loop goes on, at most once a second.
class LoopView : public QWidget
{
    Q_OBJECT

public:
    void showLoop(const RunRecord &run, const TaskRecord &loop, int step);

protected:
    explicit LoopView(Project &project);

    /// Drops what belongs to another loop or step.
    virtual void clear() = 0;
    /// Starts request().
    virtual void read() = 0;
    /// For a change that the loop's record does not show.
    void readAgain();
    void showEvent(QShowEvent *event) override;

    Project &project() const { return m_project; }
    const RunRecord &run() const { return m_run; }
    const TaskRecord &loop() const { return m_loop; }
    /// The step whose output is wanted; wholeRow for the last.
    int step() const { return m_step; }
    /// The loop's key, or the step's.
    QString outputName() const;
    /// A file name that another run's export does not have.
    QString exportName() const;
    Request &request() { return m_request; }

private:
    void readIfStale();

    Project &m_project;
    RunRecord m_run;
    TaskRecord m_loop;
    int m_step = wholeRow;
    bool m_isStale = false;
    QTimer m_pause;
    Request m_request;
};

} // namespace rowcall
