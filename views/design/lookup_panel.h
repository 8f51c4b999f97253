#pragma once

#include "views/documents/job_insight.h"

#include "views/design/lookup_result.h"
#include "views/grid/table_panel.h"

#include <QStackedWidget>

namespace rowcall {

/// Under the canvas: a lookup's control table, or its result where no single table is behind it.
class LookupPanel final : public QStackedWidget
{
    Q_OBJECT

public:
    LookupPanel(Project &project, JobDocument &document, const JobInsight &insight, Commands &commands);

    /// Hides the panel if `loopKey` has no lookup.
    void showLookupOf(const QString &loopKey);

signals:
    void runRequested(const rowcall::RowSelection &selection);
    /// The user has gone to a row, which has these values.
    void rowChosen(const QStringList &columns, const rowcall::TextRow &values);

private:
    TablePanel *panelFor(const TableName &table, const QString &lookup);
    LookupResult *resultFor(const QString &lookup);
    void runSelection(TablePanel &panel, const QString &lookup);

    Project &m_project;
    JobDocument &m_document;
    const JobInsight &m_insight;
    Commands &m_commands;
    QHash<std::pair<QString, QString>, TablePanel *> m_panels;
    QHash<QString, LookupResult *> m_results;
};

} // namespace rowcall
