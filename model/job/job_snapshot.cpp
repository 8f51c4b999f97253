#include "model/job/job_snapshot.h"

namespace rowcall {

QString jobPathOf(const QString &key)
{
    return "jobs/" + key + ".json";
}

} // namespace rowcall
