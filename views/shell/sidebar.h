#pragma once

#include "views/documents/project.h"
#include "views/support/commands.h"
#include "views/support/widgets.h"

#include <QStandardItemModel>
#include <QTreeView>

namespace rowcall {

/// The workspace's jobs, queries, notebooks and catalog.
class Sidebar final : public Panel
{
    Q_OBJECT

public:
    Sidebar(Project &project, Commands &commands);

    /// Marks the item that the window shows.
    void setCurrent(const Item &item);

signals:
    void chosen(const rowcall::Item &item);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void rebuild();
    QStandardItem *addRow(QStandardItem *parent, const QString &text, const QString &icon, const Item &item,
                          bool startsOpen);
    void addCatalog(QStandardItem *section);
    void refreshRow(const Item &item);
    void showMenu(QPoint point);

    Project &m_project;
    Commands &m_commands;
    QStandardItemModel *m_model;
    QTreeView *m_tree;
    std::map<Item, QStandardItem *> m_rows;
    QHash<QString, bool> m_openedByUser;
    Item m_current;
};

} // namespace rowcall
