#include "model/run/environment.h"

namespace rowcall {

JobSnapshot Environment::snapshot(const QString &key, const Job &job,
                                  const QHash<QString, QString> &unsavedFiles) const
{
    JobSnapshot snapshot{key, job, unsavedFiles};
    for (const Task &task : job.tasks) {
        if (!task.type->hasCode() || task.path.isEmpty() || snapshot.files.contains(task.path))
            continue;
        try {
            const QString file = codeFileOf(task.path);
            snapshot.files.insert(task.path,
                                  unsavedFiles.contains(file) ? unsavedFiles[file] : readText(file));
        } catch (const Error &error) {
            snapshot.unreadableFiles.insert(task.path, error.message());
        }
    }
    for (QList<Task> open = job.tasks; !open.isEmpty();) {
        const Task task = open.takeLast();
        if (!task.runsJob() || task.path == key || snapshot.otherJobs.contains(task.path))
            continue;
        try {
            open += snapshot.otherJobs.insert(task.path, loadJob(task.path))->tasks;
        } catch (const Error &error) {
            snapshot.unreadableFiles.insert(task.path, error.message());
        }
    }
    return snapshot;
}

} // namespace rowcall
