#pragma once

#include "views/documents/project.h"
#include "views/support/commands.h"
#include "views/support/widgets.h"

namespace rowcall {

/// What the main window shows for one item. A page lives until its document is closed.
class Page : public QWidget
{
    Q_OBJECT

public:
    /// Goes to a place that an error has named. `cell` is 0 where lines are those of the file.
    virtual void goToLine(int /*line*/, int /*cell*/) {}
    /// What the status bar is to show while this page is in front.
    virtual QWidget *statusWidget() { return nullptr; }
    /// A sentence on what closing the page would cancel or roll back; nothing if there is no such work.
    virtual QString unfinishedWork() const { return {}; }
    /// Called before the pages are deleted because the workspace is closing.
    virtual void prepareForClosing() {}

protected:
    /// A bar with the document's title, to which the page adds its own controls.
    static Bar *makeTitleBar(Document &document);
    /// Offers Save for `document`. The action is enabled while there is something to save.
    QAction *offerSave(Commands &commands, Document &document);
};

} // namespace rowcall
