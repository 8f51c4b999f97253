#pragma once

#include "model/sql/names.h"
#include "model/table/table_edits.h"
#include "views/documents/document.h"

#include <stop_token>

namespace rowcall {

class Workspace;

/// The staged edits of one table. Its rows are read by whoever shows it.
class TableDocument final : public Document
{
    Q_OBJECT

public:
    TableDocument(std::shared_ptr<Workspace> workspace, const TableName &name);

    static Item itemFor(const TableName &name);
    static TableName nameOf(const Item &item);

    const TableName &name() const { return m_name; }
    const TableEdits &edits() const { return m_edits; }
    QUndoStack &undoStack() { return m_undoStack; }
    /// While it is being saved, it takes no edits.
    bool isSaving() const { return !m_waitingForSave.isEmpty(); }

    /// Tells it the table's present columns, which it takes unless it has edits for others.
    void adoptColumns(const Fields &columns);
    /// Makes `change` one undo step, unless it changes nothing.
    void edit(const QString &description, const std::function<void(TableEdits &)> &change);

    QString title() const override;
    bool isModified() const override { return !m_edits.isEmpty(); }
    void save(const std::function<void(bool)> &done = {}) override;
    void stopSaving() override { std::exchange(m_stop, {}).request_stop(); }
    void keepChanges() override;
    void discard() override;
    Draft draft() const override;
    void restore(const JsonObject &draft) override;

signals:
    void aboutToForgetEdits();
    /// The edits are in the table now, and gone from here.
    void saved();
    /// The rows that were read of the table may not be its rows any more.
    void outdated();

private:
    void endSave(bool succeeded);

    std::shared_ptr<Workspace> m_workspace;
    TableName m_name;
    TableEdits m_edits;
    QUndoStack m_undoStack;
    QList<std::function<void(bool)>> m_waitingForSave;
    std::stop_source m_stop;
};

} // namespace rowcall
