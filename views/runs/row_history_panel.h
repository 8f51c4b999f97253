#pragma once

#include "model/history/row_history.h"
#include "views/documents/project.h"
#include "views/support/widgets.h"

#include <QListWidget>

namespace rowcall {

/// What each run did with one control row: its status, duration and output, and what had changed.
class RowHistoryPanel final : public QWidget
{
    Q_OBJECT

public:
    RowHistoryPanel(Project &project, QString jobKey);

    /// `values` are a row of the lookup or control table of the loop, as the job is now.
    void showRow(const QString &loopKey, const QStringList &columns, const TextRow &values);
    void clearRow();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void readAgain();
    void read(qint64 beforeId);
    void present();

    Project &m_project;
    QString m_jobKey;
    Label *m_title;
    Label *m_hint;
    QListWidget *m_list;
    QPushButton *m_older;
    std::optional<LoopRow> m_row;
    RowHistory m_history;
    bool m_isStale = false;
    QTimer m_delay;
    Request m_request;
};

} // namespace rowcall
