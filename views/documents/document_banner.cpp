#include "views/documents/document_banner.h"

#include "model/data/error.h"

#include <QTimer>

namespace rowcall {

Banner *makeDocumentBanner(Document &document)
{
    auto *banner = new Banner;
    const auto refresh = [banner, &document] {
        if (banner->text() == document.error() && banner->isHidden() == document.error().isEmpty())
            return;
        const QList<Banner::Choice> waysOut{
            {Tr::tr("Keep my changes"), [&document] { document.keepChanges(); }},
            {Tr::tr("Discard my changes"), [&document] { document.discard(); }}};
        banner->showMessage(document.error(), Tone::DangerFill,
                            document.hasConflict() ? waysOut : QList<Banner::Choice>());
    };
    QObject::connect(&document, &Document::stateChanged, banner, refresh);
    QTimer::singleShot(0, banner, refresh);
    return banner;
}

} // namespace rowcall
