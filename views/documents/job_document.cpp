#include "views/documents/job_document.h"

#include "model/job/job_json.h"
#include "model/job/validation.h"

namespace rowcall {

JobDocument::JobDocument(Workspace &workspace, const QString &key)
    : FileDocument(workspace, {Item::Job, key}, jobPathOf(key))
{
    m_undoStack.setUndoLimit(500);
    syncWithDisk();
}

void JobDocument::edit(const QString &description, const std::function<void(Job &)> &change)
{
    Job edited = m_job;
    change(edited);
    if (edited != m_job)
        m_undoStack.push(new SwapCommand<Job>(description, *this, m_job, edited));
}

void JobDocument::editTask(const QString &taskKey, const QString &description,
                           const std::function<void(Task &)> &change)
{
    edit(description, [&](Job &job) {
        if (Task *task = job.task(taskKey))
            change(*task);
    });
}

void JobDocument::rewrite(const std::function<void(Job &)> &change)
{
    syncWithDisk();
    Job unsaved = m_job;
    Job saved = m_savedJob;
    change(unsaved);
    change(saved);
    if (unsaved == m_job && saved == m_savedJob)
        return;
    if (!hasConflict()) {
        m_job = saved;
        save();
    }
    replace(unsaved);
}

QString JobDocument::text() const
{
    return jobToJson(m_job);
}

void JobDocument::setContent(const QString &text)
{
    replace(jobFromJson(text));
}

void JobDocument::replace(const Job &job)
{
    m_job = job;
    m_undoStack.clear();
    emit changed();
    emit stateChanged();
}

} // namespace rowcall
