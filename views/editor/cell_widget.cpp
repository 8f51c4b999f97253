#include "views/editor/cell_widget.h"

namespace rowcall {

CellWidget::CellWidget(Project &project, Commands &commands)
    : Panel(Tone::Surface, Qt::BottomEdge)
    , m_editor(new CodeEditor(tr("Cell"), Language::Python))
    , m_language(new Label({}, Tone::Muted, QFont::Normal, -2))
    , m_heading(row({m_language, nullptr}, 0, 0))
    , m_output(new OutputView(project, commands, false))
{
    m_editor->offerCommands(commands);
    m_editor->fitHeightToLines(1000);
    m_output->setContentsMargins(32, 0, 0, theme::small);
    QVBoxLayout *layout = column({holding(m_heading), m_editor, m_output});
    layout->setContentsMargins(theme::large, theme::tiny, theme::large, theme::tiny);
    setLayout(layout);
    setFocusProxy(m_editor);
    m_output->hide();
}

NotebookCell CellWidget::cell() const
{
    NotebookCell cell = m_cell;
    cell.text = m_editor->text();
    return cell;
}

void CellWidget::setCell(const NotebookCell &cell)
{
    m_cell = cell;
    m_editor->setContent(cell.text);
}

void CellWidget::setLanguage(Language language)
{
    const QStringList names{"Python", "SQL", "Markdown", tr("Runs another notebook"), tr("Not supported")};
    m_language->setText(names[int(language)]);
    m_editor->setLanguage(language);
}

void CellWidget::showOutput(const AttemptView &output)
{
    const auto summary = std::tuple(output.error, output.output.log.size(), output.output.displays.size());
    if (std::exchange(m_shownOutput, summary) == summary)
        return;
    m_output->showAttempt(output);
    m_output->setVisible(summary != std::tuple(QString(), 0, 0));
}

void CellWidget::addButton(QAction *action, const QString &icon)
{
    QPushButton *button = makeButton(action, ButtonLook::Icon);
    button->setIcon(theme::icon(icon, Tone::Muted));
    m_heading->addWidget(button);
}

} // namespace rowcall
