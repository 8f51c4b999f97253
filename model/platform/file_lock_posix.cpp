#include "model/platform/file_lock.h"

#include <sys/file.h>

namespace rowcall {

std::error_code lockExclusively(QFile &file)
{
    return {flock(file.handle(), LOCK_EX | LOCK_NB) == 0 ? 0 : errno, std::generic_category()};
}

} // namespace rowcall
