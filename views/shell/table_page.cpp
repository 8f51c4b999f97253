#include "views/shell/table_page.h"

#include "views/grid/table_panel.h"

namespace rowcall {

Page *makeTablePage(Project &project, const TableName &name, Commands &commands)
{
    auto *panel = new TablePanel(project, name, {}, commands);
    panel->toolBar().add({makeButton(commands.action(Cmd::Export)),
                          makeButton(commands.action(Cmd::NewJobFromTable), ButtonLook::Primary)});
    auto *page = new Page;
    page->setLayout(column({panel}));
    page->setFocusProxy(panel);
    return page;
}

} // namespace rowcall
