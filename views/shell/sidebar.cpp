#include "views/shell/sidebar.h"

#include "views/documents/item_mime.h"
#include "views/theme/style.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace rowcall {
namespace {

enum SidebarRole { KindRole = Qt::UserRole, IdRole, NoteRole, PathRole, IsOpenRole };

constexpr int indentStep = 14;
constexpr int chevronWidth = 24;

Item itemAt(const QModelIndex &index)
{
    return {Item::Kind(index.data(KindRole).toInt()), index.data(IdRole).toString()};
}

class SidebarModel final : public QStandardItemModel
{
public:
    using QStandardItemModel::QStandardItemModel;

    QMimeData *mimeData(const QModelIndexList &indexes) const override
    {
        return toMimeData(itemAt(indexes.first()));
    }
    QStringList mimeTypes() const override { return {itemMimeType}; }
    Qt::DropActions supportedDragActions() const override { return Qt::CopyAction; }
};

/// Draws sections as small capitals and rows as pills, with the indentation inside the pill.
class SidebarDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        return {0, index.parent().isValid() ? 26 : 36};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QRect area = option.rect.adjusted(theme::large, 0, -theme::medium, 0);
        painter->setPen(theme::color(Tone::Muted));
        if (!index.parent().isValid()) {
            painter->setFont(theme::font(QFont::DemiBold, -2));
            painter->drawText(area.adjusted(0, 0, 0, -5), Qt::AlignBottom, index.data().toString().toUpper());
            return;
        }
        // The mark follows the open item, not the selection, which a drag or an arrow key moves too.
        const bool isSelected = index.data(IsOpenRole).toBool();
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        const bool hasKeyboard =
            option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        if (isSelected || isHovered || hasKeyboard) {
            drawBox(painter, option.rect.adjusted(theme::small, 0, -theme::small, 0),
                    theme::color(isSelected ? Tone::Selection : Tone::Hover),
                    hasKeyboard ? theme::color(Tone::Accent) : QColor());
        }
        for (QModelIndex above = index.parent(); above.parent().isValid(); above = above.parent())
            area.setLeft(area.left() + indentStep);
        if (option.state.testFlag(QStyle::State_Children) && (isHovered || hasKeyboard || isSelected)) {
            theme::icon(option.state.testFlag(QStyle::State_Open) ? "chevron-down" : "chevron-right",
                        Tone::Muted)
                .paint(painter, QRect(area.right() - 13, area.center().y() - 6, 13, 13));
            area.setRight(area.right() - theme::large);
        }
        if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
            icon.paint(painter, QRect(area.left(), area.center().y() - 7, 15, 15));
            area.setLeft(area.left() + 23);
        } else {
            area.setLeft(area.left() + theme::small + 1);
        }
        painter->setFont(theme::font(QFont::Normal, -2));
        const QString note = painter->fontMetrics().elidedText(index.data(NoteRole).toString(),
                                                               Qt::ElideRight, area.width() * 2 / 5);
        painter->drawText(area, Qt::AlignVCenter | Qt::AlignRight, note);
        area.setRight(area.right() - painter->fontMetrics().horizontalAdvance(note) - 2);
        painter->setFont(option.font);
        painter->setPen(theme::color(index.flags().testFlag(Qt::ItemIsEnabled) ? Tone::Text : Tone::Muted));
        painter->drawText(
            area, Qt::AlignVCenter | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, area.width()));
    }
};

} // namespace

Sidebar::Sidebar(Project &project, Commands &commands)
    : Panel(Tone::Sunken)
    , m_project(project)
    , m_commands(commands)
    , m_model(new SidebarModel(this))
    , m_tree(new QTreeView)
{
    m_tree->setAccessibleName(tr("Workspace"));
    m_tree->setModel(m_model);
    m_tree->setItemDelegate(new SidebarDelegate(m_tree));
    m_tree->setProperty(Style::drawsOwnRows, true);
    m_tree->setHeaderHidden(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setIndentation(0);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_tree->setDragDropMode(QAbstractItemView::DragOnly);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_tree->viewport()->setAutoFillBackground(false);
    m_tree->viewport()->setAttribute(Qt::WA_Hover);
    m_tree->viewport()->installEventFilter(this);
    m_tree->installEventFilter(this);

    QPushButton *add = makeButton(tr("New"), "plus", ButtonLook::Icon);
    auto *menu = new QMenu(add);
    for (const Cmd command :
         {Cmd::NewJob, Cmd::NewFromTemplate, Cmd::NewQuery, Cmd::NewNotebook, Cmd::NewTable, Cmd::Import})
        menu->addAction(commands.action(command));
    connect(add, &QPushButton::clicked, menu,
            [add, menu] { menu->popup(add->mapToGlobal(add->rect().bottomLeft())); });
    auto *title = new Bar(Tone::Sunken, {});
    auto *name = new Label(project.workspace().name(), Tone::Text, QFont::DemiBold);
    name->setToolTip(plainToolTip(project.workspace().folder()));
    title->row()->setSpacing(0);
    title->row()->setContentsMargins(theme::large, 0, theme::small, 0);
    title->add({name, nullptr, makeButton(commands.action(Cmd::Back), ButtonLook::Icon),
                makeButton(commands.action(Cmd::Forward), ButtonLook::Icon), add});
    setLayout(column({title, m_tree}));
    setMinimumWidth(180);

    connect(m_tree, &QWidget::customContextMenuRequested, this, &Sidebar::showMenu);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(m_tree, signal, this, [this](const QModelIndex &index) {
            m_openedByUser[index.data(PathRole).toString()] = m_tree->isExpanded(index);
        });
    connect(&project, &Project::filesChanged, this, &Sidebar::rebuild);
    connect(&project, &Project::catalogChanged, this, &Sidebar::rebuild);
    connect(&project, &Project::documentStateChanged, this, &Sidebar::refreshRow);
    rebuild();
}

bool Sidebar::eventFilter(QObject *, QEvent *event)
{
    const auto act = [this](const QModelIndex &index, bool onChevron) {
        const Item item = itemAt(index);
        if (index.parent().isValid() && m_model->hasChildren(index) && (item.kind == Item::None || onChevron))
            m_tree->setExpanded(index, !m_tree->isExpanded(index));
        else if (item.kind != Item::None)
            emit chosen(item);
    };
    // On release, so that a drag to the canvas does not first open the item.
    if (event->type() == QEvent::MouseButtonRelease) {
        const auto *mouse = static_cast<QMouseEvent *>(event);
        const QModelIndex index = m_tree->indexAt(mouse->pos());
        if (mouse->button() == Qt::LeftButton && index == m_tree->currentIndex())
            act(index, mouse->pos().x() > m_tree->viewport()->width() - theme::small - chevronWidth);
    } else if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            act(m_tree->currentIndex(), false);
    }
    return false;
}

QStandardItem *Sidebar::addRow(QStandardItem *parent, const QString &text, const QString &icon,
                               const Item &item, bool startsOpen)
{
    auto *row = new QStandardItem(icon.isEmpty() ? QIcon() : theme::icon(icon, Tone::Muted), text);
    const QString path = parent->data(PathRole).toString() + '\n' + text;
    row->setData(item.kind, KindRole);
    row->setData(item.id, IdRole);
    row->setData(path, PathRole);
    row->setToolTip(plainToolTip(text));
    row->setDragEnabled(item.kind != Item::None);
    parent->appendRow(row);
    m_tree->setExpanded(row->index(), m_openedByUser.value(path, startsOpen));
    if (item.kind != Item::None) {
        m_rows[item] = row;
        refreshRow(item);
    }
    return row;
}

void Sidebar::rebuild()
{
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_rows.clear();
    m_model->clear();
    const auto addSection = [this](const QString &title) {
        return addRow(m_model->invisibleRootItem(), title, {}, {}, true);
    };
    const auto noteIfEmpty = [this](QStandardItem *section) {
        if (!section->hasChildren())
            addRow(section, tr("None yet"), {}, {}, false)->setEnabled(false);
    };
    QStandardItem *jobs = addSection(tr("Jobs"));
    for (const QString &key : m_project.jobKeys())
        addRow(jobs, m_project.job(key).title(), "workflow", {Item::Job, key}, false);
    noteIfEmpty(jobs);
    for (const Item::Kind kind : {Item::Query, Item::Notebook}) {
        QStandardItem *section = addSection(kind == Item::Query ? tr("Queries") : tr("Notebooks"));
        const TaskKind &taskKind = Project::taskKindOf(kind);
        for (const QString &path : m_project.codePaths(taskKind))
            addRow(section, taskKind.nameOf(path), kind == Item::Query ? "file-code" : "notebook-text",
                   {kind, path}, false);
        noteIfEmpty(section);
    }
    addCatalog(addSection(tr("Catalog")));
    setCurrent(m_current);
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

void Sidebar::addCatalog(QStandardItem *section)
{
    TableName previous;
    QStandardItem *catalog = nullptr;
    QStandardItem *schema = nullptr;
    for (const CatalogEntry &entry : m_project.catalog().entries) {
        const TableName &name = entry.name;
        if (name.catalog != previous.catalog)
            catalog = addRow(section, name.catalog, "database", {}, true);
        if (!name.schema.isEmpty() && (name.catalog != previous.catalog || name.schema != previous.schema))
            schema = addRow(catalog, name.schema, "folder", {}, true);
        previous = name;
        if (name.table.isEmpty())
            continue;
        QStandardItem *table =
            addRow(schema, name.table, entry.isView ? "eye" : "table", TableDocument::itemFor(name), false);
        if (!entry.comment.isEmpty())
            table->setToolTip(plainToolTip(entry.comment));
        for (const CatalogColumn &column : entry.columns) {
            QStandardItem *row = addRow(table, column.name, {}, {}, false);
            row->setData(column.typeName.toLower(), NoteRole);
            row->setToolTip(plainToolTip(column.name + ' ' + column.typeName));
        }
    }
}

void Sidebar::refreshRow(const Item &item)
{
    if (!m_rows.contains(item))
        return;
    m_rows[item]->setData(m_project.isModified(item) ? "●" : "", NoteRole);
    m_rows[item]->setAccessibleDescription(m_project.isModified(item) ? tr("has unsaved changes")
                                                                      : QString());
    if (item.kind == Item::Job)
        m_rows[item]->setText(m_project.job(item.id).title());
}

void Sidebar::setCurrent(const Item &item)
{
    if (m_rows.contains(m_current))
        m_rows[m_current]->setData(false, IsOpenRole);
    m_current = item;
    if (m_rows.contains(item))
        m_rows[item]->setData(true, IsOpenRole);
}

void Sidebar::showMenu(QPoint point)
{
    const Item item = itemAt(m_tree->indexAt(point));
    if (item.kind != Item::None)
        emit chosen(item);
    const QList<Cmd> offered =
        item.kind == Item::None    ? QList{Cmd::NewJob, Cmd::NewQuery, Cmd::NewNotebook, Cmd::NewTable}
        : item.kind == Item::Table ? QList{Cmd::NewJobFromTable, Cmd::Import, Cmd::Export}
                                   : QList{Cmd::RenameItem, Cmd::DuplicateItem, Cmd::TrashItem};
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Cmd command : offered)
        menu->addAction(m_commands.action(command));
    menu->popup(m_tree->viewport()->mapToGlobal(point));
}

} // namespace rowcall
