#pragma once

#include "model/run/rehearsal.h"

namespace rowcall {

/// What is known of a loop's inputs without running the job.
struct LoopPreview
{
    Preview inputs;
    QString error;
    QStringList proposedKey; ///< Only for a loop that has no key.
};

struct Previews
{
    QHash<QString, LoopPreview> loops;
    QHash<QString, CatalogEntry> controlTables; ///< By the key of the lookup.
};

Previews previewLoops(Rehearsal &rehearsal, const Job &job, const std::stop_token &stop);

} // namespace rowcall
