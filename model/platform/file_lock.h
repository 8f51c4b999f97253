#pragma once

#include <QFile>

#include <system_error>

namespace rowcall {

/// Takes an exclusive lock that lasts until the file is closed or the process ends, and leaves the file
/// readable for others. Does not wait: the error is `operation_would_block` if another has the lock.
std::error_code lockExclusively(QFile &file);

} // namespace rowcall
