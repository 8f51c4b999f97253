#include "views/documents/file_document.h"

#include "model/workspace/workspace.h"

namespace rowcall {

FileDocument::FileDocument(Workspace &workspace, Item item, QString path)
    : Document(std::move(item))
    , m_workspace(workspace)
    , m_path(std::move(path))
{
}

void FileDocument::syncWithDisk()
{
    try {
        const QString text = m_workspace.readText(m_path);
        if (text == m_diskText && m_loadError.isEmpty()) {
            if (hasConflict())
                setError({});
            return;
        }
        if (isModified()) {
            setError(tr("%1 was changed outside Rowcall, and you have unsaved changes to it.").arg(m_path),
                     true);
            return;
        }
        m_diskText = text;
        setContent(text);
        markSaved();
        m_loadError.clear();
    } catch (const Error &error) {
        // Unsaved changes to a file that has gone can still be saved.
        if (isModified())
            return;
        m_loadError = error.within(m_path).message();
    }
    setError({});
}

void FileDocument::save(const std::function<void(bool)> &done)
{
    syncWithDisk();
    try {
        if (isModified() && !hasConflict()) {
            m_workspace.writeText(m_path, text());
            m_diskText = text();
            markSaved();
            setError({});
        }
    } catch (const Error &error) {
        setError(tr("%1 Your changes are kept.").arg(error.message()));
    }
    if (done)
        done(!isModified());
}

void FileDocument::keepChanges()
{
    try {
        m_diskText = m_workspace.readText(m_path);
    } catch (const Error &) {
        m_diskText.reset();
    }
    setError({});
    save();
}

void FileDocument::discard()
{
    markSaved();
    m_diskText.reset();
    syncWithDisk();
}

Document::Draft FileDocument::draft() const
{
    return [base = m_diskText.value_or(QString()), edited = text()] {
        JsonObject json;
        json.setText("base", base);
        json.setText("text", edited);
        return json;
    };
}

void FileDocument::restore(const JsonObject &draft)
{
    m_diskText = draft.text("base");
    m_loadError.clear();
    setContent(draft.text("text"));
    syncWithDisk();
}

} // namespace rowcall
