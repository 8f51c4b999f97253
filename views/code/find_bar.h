#pragma once

#include "views/code/code_editor.h"
#include "views/support/widgets.h"

namespace rowcall {

/// Find and replace for the editors of one page. Hidden until it is asked for.
class FindBar final : public Bar
{
    Q_OBJECT

public:
    /// `editors` gives them in order, beginning with the one in which to start.
    FindBar(QWidget *scope, Commands &commands, std::function<QList<CodeEditor *>()> editors);

signals:
    void found(rowcall::CodeEditor *editor);

private:
    bool findFrom(CodeEditor *editor, bool fromStart);
    void findNext();
    void replace();
    void replaceAll();

    std::function<QList<CodeEditor *>()> m_editors;
    QLineEdit *m_find;
    QLineEdit *m_replacement;
    Label *m_result;
};

} // namespace rowcall
