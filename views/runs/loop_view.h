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
    void showLoop(const RunRecord &run, const TaskRecord &loop);

protected:
    explicit LoopView(Project &project);

    /// Drops what belongs to another loop.
    virtual void clear() = 0;
    /// Starts request().
    virtual void read() = 0;
    void showEvent(QShowEvent *event) override;

    Project &project() const { return m_project; }
    const RunRecord &run() const { return m_run; }
    const TaskRecord &loop() const { return m_loop; }
    /// A file name that another run's export does not have.
    QString exportName() const;
    Request &request() { return m_request; }

private:
    void readIfStale();

    Project &m_project;
    RunRecord m_run;
    TaskRecord m_loop;
    bool m_isStale = false;
    QTimer m_pause;
    Request m_request;
};

} // namespace rowcall
