#include "views/support/disclosure.h"

namespace rowcall {

Disclosure::Disclosure(const QString &title, QWidget *content)
    : Panel(Tone::Surface, Qt::TopEdge)
    , m_summary(new Label({}, Tone::Muted))
{
    QPushButton *heading = makeButton(title, "chevron-right");
    heading->setFlat(true);
    setFocusProxy(heading);
    QVBoxLayout *layout = column({holding(row({heading, nullptr, m_summary})), content}, 0, theme::tiny);
    layout->setContentsMargins(0, theme::tiny, 0, 0);
    setLayout(layout);
    content->hide();
    connect(heading, &QPushButton::clicked, content, [heading, content] {
        content->setVisible(content->isHidden());
        heading->setIcon(theme::icon(content->isHidden() ? "chevron-right" : "chevron-down"));
    });
}

} // namespace rowcall
