#pragma once

#include "model/data/json_object.h"
#include "model/workspace/item.h"

#include <QUndoStack>

namespace rowcall {

/// An open item with its unsaved changes. It outlives the pages that show it.
class Document : public QObject
{
    Q_OBJECT

public:
    using Draft = std::function<JsonObject()>;

    explicit Document(Item item)
        : m_item(std::move(item))
    {
    }

    const Item &item() const { return m_item; }
    virtual QString title() const = 0;
    virtual bool isModified() const = 0;

    /// Calls `done` with whether it worked. A failure keeps the changes, and shows in error().
    virtual void save(const std::function<void(bool)> &done = {}) = 0;
    /// Makes a save that waits for a server fail.
    virtual void stopSaving() {}
    /// Why the last save failed, or why the next one would.
    const QString &error() const { return m_error; }
    /// Whether what is stored has changed under the unsaved changes.
    bool hasConflict() const { return m_hasConflict; }
    /// Ends a conflict in favour of the unsaved changes.
    virtual void keepChanges() = 0;
    virtual void discard() = 0;

    /// The unsaved changes as they are now, to be spelled out on any thread, and the way back after a crash.
    virtual Draft draft() const = 0;
    virtual void restore(const JsonObject &draft) = 0;

signals:
    void changed();
    /// isModified(), error() or hasConflict() may have changed.
    void stateChanged();

protected:
    void setError(const QString &error, bool isConflict = false)
    {
        m_error = error;
        m_hasConflict = isConflict;
        emit stateChanged();
    }

private:
    Item m_item;
    QString m_error;
    bool m_hasConflict = false;
};

/// The undo step of a document that is one value: it swaps that value with another.
template <typename State>
class SwapCommand final : public QUndoCommand
{
public:
    SwapCommand(const QString &text, Document &document, State &current, State other)
        : QUndoCommand(text)
        , m_document(document)
        , m_current(current)
        , m_other(std::move(other))
    {
    }

    void undo() override { redo(); }

    void redo() override
    {
        std::swap(m_current, m_other);
        emit m_document.changed();
        emit m_document.stateChanged();
    }

private:
    Document &m_document;
    State &m_current;
    State m_other;
};

} // namespace rowcall
