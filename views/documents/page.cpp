#include "views/documents/page.h"

namespace rowcall {

Bar *Page::makeTitleBar(Document &document)
{
    auto *bar = new Bar;
    auto *title = new Label(document.title(), Tone::Text, QFont::DemiBold, 3);
    connect(&document, &Document::stateChanged, title,
            [title, &document] { title->setText(document.title()); });
    bar->add({title});
    return bar;
}

QAction *Page::offerSave(Commands &commands, Document &document)
{
    const auto save = [&document] { document.save(); };
    // The command stays on, because the field that is being typed in may hold the first change.
    QAction *command = commands.offer(Cmd::Save, this, save);
    auto *action = new QAction(command->text(), this);
    action->setToolTip(command->toolTip());
    action->setEnabled(document.isModified());
    connect(action, &QAction::triggered, this, save);
    connect(&document, &Document::stateChanged, action,
            [action, &document] { action->setEnabled(document.isModified()); });
    return action;
}

} // namespace rowcall
