#include "views/code/find_bar.h"

#include "model/data/wording.h"

namespace rowcall {

FindBar::FindBar(QWidget *scope, Commands &commands, std::function<QList<CodeEditor *>()> editors)
    : m_editors(std::move(editors))
    , m_find(makeSearchField(tr("Find")))
    , m_replacement(new QLineEdit)
    , m_result(new Label({}, Tone::Muted))
{
    m_replacement->setAccessibleName(tr("Replace with"));
    m_replacement->setPlaceholderText(tr("Replace with"));
    m_replacement->setMaximumWidth(m_find->maximumWidth());
    QPushButton *replaceButton = makeButton(tr("Replace"));
    QPushButton *replaceAllButton = makeButton(tr("Replace all"));
    QPushButton *close = makeButton(tr("Close"), "x", ButtonLook::Icon);
    clickOnEscape(close, this);
    add({m_find, makeButton(commands.offer(Cmd::FindNext, scope, [this] { findNext(); })), m_replacement,
         replaceButton, replaceAllButton, m_result, nullptr, close});
    hide();

    connect(m_find, &QLineEdit::returnPressed, this, &FindBar::findNext);
    connect(m_replacement, &QLineEdit::returnPressed, this, &FindBar::replace);
    connect(replaceButton, &QPushButton::clicked, this, &FindBar::replace);
    connect(replaceAllButton, &QPushButton::clicked, this, &FindBar::replaceAll);
    connect(close, &QPushButton::clicked, this, [this] {
        if (CodeEditor *editor = m_editors().value(0))
            editor->setFocus();
        hide();
    });
    commands.offer(Cmd::Find, scope, [this] {
        if (const CodeEditor *editor = m_editors().value(0);
            editor && !editor->selection().isEmpty() && !editor->selection().contains('\n'))
            m_find->setText(editor->selection());
        show();
        m_find->selectAll();
        m_find->setFocus();
    });
}

bool FindBar::findFrom(CodeEditor *editor, bool fromStart)
{
    const int start = fromStart ? 0 : -1;
    return !m_find->text().isEmpty()
           && editor->findFirst(m_find->text(), false, false, false, false, true, start, start);
}

void FindBar::findNext()
{
    QList<CodeEditor *> editors = m_editors();
    editors += editors.mid(0, 1);
    for (qsizetype i = 0; i < editors.size(); ++i) {
        if (findFrom(editors[i], i > 0)) {
            m_result->clear();
            emit found(editors[i]);
            return;
        }
    }
    m_result->setText(tr("Not found"));
}

void FindBar::replace()
{
    CodeEditor *editor = m_editors().value(0);
    if (editor && !m_find->text().isEmpty()
        && editor->selection().compare(m_find->text(), Qt::CaseInsensitive) == 0)
        editor->replaceSelectedText(m_replacement->text());
    findNext();
}

void FindBar::replaceAll()
{
    qint64 count = 0;
    for (CodeEditor *editor : m_editors()) {
        editor->beginUndoAction();
        for (bool isFirst = true; findFrom(editor, isFirst); isFirst = false, ++count)
            editor->replaceSelectedText(m_replacement->text());
        editor->endUndoAction();
    }
    m_result->setText(tr("%1 replaced").arg(grouped(count)));
}

} // namespace rowcall
