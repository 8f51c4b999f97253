#pragma once

#include "model/job/job.h"
#include "views/documents/file_document.h"

namespace rowcall {

class JobDocument final : public FileDocument
{
    Q_OBJECT

public:
    JobDocument(Workspace &workspace, const QString &key);

    const QString &key() const { return item().id; }
    const Job &job() const { return m_job; }
    QUndoStack &undoStack() { return m_undoStack; }

    /// Makes `change` one undo step, unless it changes nothing.
    void edit(const QString &description, const std::function<void(Job &)> &change);
    /// Does nothing if the task has gone.
    void editTask(const QString &taskKey, const QString &description,
                  const std::function<void(Task &)> &change);

    /// For a change that is forced from outside, such as a renamed query: it is made in the saved file too,
    /// without saving anything else.
    void rewrite(const std::function<void(Job &)> &change);

    QString title() const override { return m_job.name.isEmpty() ? key() : m_job.name; }
    bool isModified() const override { return m_job != m_savedJob; }
    QString text() const override;

protected:
    void setContent(const QString &text) override;
    void markSaved() override { m_savedJob = m_job; }

private:
    void replace(const Job &job);

    Job m_job;
    Job m_savedJob;
    QUndoStack m_undoStack;
};

} // namespace rowcall
