#include "views/documents/code_document.h"

#include "model/job/job.h"

namespace rowcall {

CodeDocument::CodeDocument(Workspace &workspace, const Item &item)
    : FileDocument(workspace, item, item.id)
{
    syncWithDisk();
}

QString CodeDocument::title() const
{
    return (item().kind == Item::Query ? TaskType::sql() : TaskType::notebook()).nameOf(path());
}

void CodeDocument::setContent(const QString &text)
{
    if (std::exchange(m_text, text) == text)
        return;
    emit changed();
    emit stateChanged();
}

} // namespace rowcall
