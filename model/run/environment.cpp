#include "model/run/environment.h"

namespace rowcall {

JobSnapshot Environment::snapshot(const QString &key, const Job &job) const
{
    JobSnapshot snapshot{key, job};
    for (const Task &task : job.tasks) {
        if (task.isLoop() || task.path.isEmpty() || snapshot.files.contains(task.path))
            continue;
        try {
            snapshot.files.insert(task.path, readText(task.path));
        } catch (const Error &error) {
            snapshot.unreadableFiles.insert(task.path, error.message());
        }
    }
    return snapshot;
}

} // namespace rowcall
