#pragma once

#include "views/documents/document.h"

namespace rowcall {

class Workspace;

/// A document kept in one text file. An edit made outside the window is picked up, and never overwritten
/// unasked.
class FileDocument : public Document
{
    Q_OBJECT

public:
    FileDocument(Workspace &workspace, Item item, QString path);

    const QString &path() const { return m_path; }
    /// Why the file could not be read. The document keeps what it last held.
    const QString &loadError() const { return m_loadError; }

    void syncWithDisk();

    void save(const std::function<void(bool)> &done = {}) override;
    void keepChanges() override;
    void discard() override;
    Draft draft() const override;
    void restore(const JsonObject &draft) override;

    virtual QString text() const = 0;

protected:
    /// Takes `text` as the content. Throws if it cannot.
    virtual void setContent(const QString &text) = 0;
    /// The content is now what the file holds.
    virtual void markSaved() = 0;

private:
    Workspace &m_workspace;
    QString m_path;
    std::optional<QString> m_diskText;
    QString m_loadError;
};

} // namespace rowcall
