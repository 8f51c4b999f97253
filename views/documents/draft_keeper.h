#pragma once

#include "views/documents/document.h"

#include <QDir>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

namespace rowcall {

/// Keeps a copy of each document's unsaved changes on disk, so that a crash does not lose them.
class DraftKeeper final : public QObject
{
public:
    explicit DraftKeeper(std::function<QDir()> folder);

    void watch(Document &document);
    void forget(const Item &item);
    /// The drafts that an earlier window left behind.
    QList<std::pair<Item, JsonObject>> leftovers() const;

private:
    QString fileOf(const Item &item) const;
    void writeChanged();

    std::function<QDir()> m_folder;
    QList<QPointer<Document>> m_changed;
    QTimer m_timer;
    QThreadPool m_writer; ///< One thread, so that writes and removals keep their order.
};

} // namespace rowcall
