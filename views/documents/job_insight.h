#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// What is known of a loop's inputs without running the job.
struct LoopPreview
{
    Preview inputs;
    QString error;
};

struct Previews
{
    QHash<QString, LoopPreview> loops;
    QHash<QString, CatalogEntry> controlTables; ///< By the key of the lookup.
};

/// Keeps looking at a job while it is edited: its problems, and the rows and tables behind its loops.
class JobInsight final : public QObject
{
    Q_OBJECT

public:
    JobInsight(Project &project, JobDocument &document, QObject *parent);

    const Problems &problems() const { return m_problems; }
    Problems problemsOf(const QString &taskKey) const;
    /// What the last check could not look at.
    const QStringList &unchecked() const { return m_unchecked; }
    const Previews &previews() const { return m_previews; }
    /// The column names of a loop's inputs; none if they are unknown or have no keys.
    QStringList inputColumns(const QString &loopKey) const;
    /// The parameters that a task's code or job asks for.
    QStringList wantedParameters(const Task &task) const;

    /// Checks the real input rows too.
    void checkAll();

signals:
    void problemsChanged();
    void previewsChanged();
    void checked();

private:
    void lookAgain();
    void refreshPreviews();
    /// What the previews depend on, apart from the data.
    QStringList previewSources() const;

    Project &m_project;
    JobDocument &m_document;
    Problems m_problems;
    QStringList m_unchecked;
    Previews m_previews;
    QStringList m_previewedSources;
    QTimer m_pause;
    Request m_problemRequest;
    Request m_previewRequest;
};

} // namespace rowcall
