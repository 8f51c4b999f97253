#include "views/documents/table_document.h"

#include "model/workspace/open_table.h"
#include "model/workspace/workspace.h"
#include "views/support/background.h"
#include "views/support/error_text.h"

namespace rowcall {

TableDocument::TableDocument(std::shared_ptr<Workspace> workspace, const TableName &name)
    : Document(itemFor(name))
    , m_workspace(std::move(workspace))
    , m_name(name)
{
    m_undoStack.setUndoLimit(200);
    connect(this, &Document::changed, this, [this] { setError({}); });
}

Item TableDocument::itemFor(const TableName &name)
{
    return {Item::Table, name.isLocal() ? name.quoted() : quoteName(name.parts() << name.warehouse)};
}

TableName TableDocument::nameOf(const Item &item)
{
    QStringList parts;
    for (const Token &token : tokenize(item.id)) {
        if (token.isName())
            parts << token.content();
    }
    return {parts.value(0), parts.value(1), parts.value(2), parts.value(3, localWarehouseId)};
}

QString TableDocument::title() const
{
    return m_name.isLocal() ? m_name.brief() : tr("%1 on %2").arg(m_name.brief(), m_name.warehouse);
}

void TableDocument::adoptColumns(const Fields &columns)
{
    if (isModified() || m_edits.storedColumns() == columns)
        return;
    m_edits = TableEdits::none(columns);
    m_undoStack.clear();
    emit changed();
}

void TableDocument::edit(const QString &description, const std::function<void(TableEdits &)> &change)
{
    TableEdits edited = m_edits;
    change(edited);
    if (isSaving() || edited == m_edits)
        return;
    m_undoStack.push(new SwapCommand<TableEdits>(description, *this, m_edits, edited));
}

void TableDocument::save(const std::function<void(bool)> &done)
{
    m_waitingForSave << done;
    if (m_waitingForSave.size() > 1)
        return;
    if (!isModified()) {
        endSave(true);
        return;
    }
    emit stateChanged();
    inBackground(
        this,
        [workspace = m_workspace, name = m_name, edits = m_edits, stop = m_stop.get_token()] {
            openTable(*workspace, name)->save(edits, stop);
        },
        [this] {
            emit aboutToForgetEdits();
            m_edits = TableEdits::none(m_edits.storedColumns());
            m_undoStack.clear();
            emit saved();
            setError({});
            endSave(true);
        },
        [this](const Error &error) {
            setError(tr("Nothing was saved, and your edits are kept. %1").arg(windowText(error)),
                     dynamic_cast<const RowConflict *>(&error));
            endSave(false);
        });
}

void TableDocument::endSave(bool succeeded)
{
    const QList<std::function<void(bool)>> waiting = std::exchange(m_waitingForSave, {});
    emit stateChanged();
    for (const auto &done : waiting) {
        if (done)
            done(succeeded);
    }
}

void TableDocument::keepChanges()
{
    inBackground(
        this,
        [workspace = m_workspace, name = m_name, edits = m_edits, stop = m_stop.get_token()] {
            return rebased(*openTable(*workspace, name), edits, stop);
        },
        [this, sent = m_edits](const TableEdits &onPresentRows) {
            if (m_edits != sent) {
                keepChanges();
                return;
            }
            edit(tr("Keep my edits"), [&](TableEdits &edits) { edits = onPresentRows; });
            emit outdated();
        },
        [this](const Error &error) { setError(windowText(error)); });
}

void TableDocument::discard()
{
    edit(tr("Discard"), [](TableEdits &edits) { edits = TableEdits::none(edits.storedColumns()); });
    emit outdated();
}

Document::Draft TableDocument::draft() const
{
    return [edits = m_edits] {
        JsonObject json;
        json.setText("edits", edits.toJson());
        return json;
    };
}

void TableDocument::restore(const JsonObject &draft)
{
    m_edits = TableEdits::fromJson(draft.text("edits"));
    emit changed();
    emit stateChanged();
}

} // namespace rowcall
