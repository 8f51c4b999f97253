#pragma once

#include "views/documents/document.h"
#include "views/support/notices.h"
#include "views/support/widgets.h"

namespace rowcall {

/// A banner that shows the document's error, and in a conflict the two ways out.
Banner *makeDocumentBanner(Document &document);

} // namespace rowcall
