#pragma once

#include "model/data/row_set.h"

#include <stop_token>

namespace rowcall {

/// path, name, size and modified.
Fields fileListColumns();

/// The files that match `pattern`, in the order of their names, without hidden ones and Excel's lock files.
/// It may have *, ? and {a,b}, and ** for any folders; a folder stands for its files. Letter case counts only
/// before the first wildcard. A relative pattern starts at `base`, and gives relative paths. Throws if a
/// folder is missing or cannot be read.
RowSet listFiles(const QString &pattern, const QString &base, const std::stop_token &stop = {});

} // namespace rowcall
