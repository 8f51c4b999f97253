#pragma once

#include "views/documents/file_document.h"

namespace rowcall {

/// A query or notebook.
class CodeDocument final : public FileDocument
{
    Q_OBJECT

public:
    CodeDocument(Workspace &workspace, const Item &item);

    QString title() const override;
    bool isModified() const override { return m_text != m_savedText; }
    QString text() const override { return m_text; }
    void setText(const QString &text) { setContent(text); }

protected:
    void setContent(const QString &text) override;
    void markSaved() override { m_savedText = m_text; }

private:
    QString m_text;
    QString m_savedText;
};

} // namespace rowcall
