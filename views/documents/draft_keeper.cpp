#include "views/documents/draft_keeper.h"

#include "model/data/error.h"
#include "model/data/files.h"
#include "model/data/json.h"

#include <QCryptographicHash>

namespace rowcall {

DraftKeeper::DraftKeeper(std::function<QDir()> folder)
    : m_folder(std::move(folder))
{
    m_writer.setMaxThreadCount(1);
    m_timer.setSingleShot(true);
    m_timer.setInterval(300);
    connect(&m_timer, &QTimer::timeout, this, &DraftKeeper::writeChanged);
}

QString DraftKeeper::fileOf(const Item &item) const
{
    const QByteArray digest = QCryptographicHash::hash(item.id.toUtf8(), QCryptographicHash::Sha1);
    return m_folder().filePath(QString::number(item.kind) + '-' + digest.toHex() + ".json");
}

void DraftKeeper::watch(Document &document)
{
    connect(&document, &Document::stateChanged, this, [this, &document] {
        if (!document.isModified())
            forget(document.item());
        else if (!m_changed.contains(&document))
            m_changed << &document;
        if (!m_timer.isActive())
            m_timer.start();
    });
}

void DraftKeeper::forget(const Item &item)
{
    m_changed.removeIf([&item](const Document *document) { return !document || document->item() == item; });
    m_writer.start([file = fileOf(item)] { QFile::remove(file); });
}

void DraftKeeper::writeChanged()
{
    for (const Document *document : std::exchange(m_changed, {})) {
        if (!document)
            continue;
        m_writer.start([file = fileOf(document->item()), item = document->item(), draft = document->draft()] {
            JsonObject json = draft();
            json.set("kind", Value::integer(item.kind));
            json.setText("id", item.id);
            try {
                writeTextFile(file, QString::fromUtf8(toJson(json.toValue())));
            } catch (const Error &error) {
                qWarning("%s", error.what());
            }
        });
    }
}

QList<std::pair<Item, JsonObject>> DraftKeeper::leftovers() const
{
    QList<std::pair<Item, JsonObject>> drafts;
    for (const QFileInfo &file : m_folder().entryInfoList({"*.json"}, QDir::Files)) {
        try {
            const JsonObject json(parseJson(readTextFile(file.filePath()).toUtf8()));
            drafts.append({{Item::Kind(json.integer("kind")), json.text("id")}, json});
        } catch (const Error &error) {
            qWarning("%s: %s", qUtf8Printable(file.filePath()), error.what());
        }
    }
    return drafts;
}

} // namespace rowcall
