#include "views/help/manual_window.h"

#include "model/data/error.h"
#include "views/help/manual_view.h"
#include "views/support/widgets.h"

#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>

namespace rowcall {
namespace {

constexpr auto manualWindowName = "manual";
constexpr auto frontPage = "README.md";
constexpr int pageListWidth = 220;

/// The README's table of pages is the manual's list of contents.
void listPages(QListWidget &list)
{
    static const QRegularExpression entry(R"(^\| \[([^]]+)\]\(([^)]+\.md)\))",
                                          QRegularExpression::MultilineOption);
    const auto add = [&list](const QString &title, const QString &page) {
        auto *item = new QListWidgetItem(title, &list);
        item->setData(Qt::UserRole, page);
        item->setSizeHint({0, theme::rowHeight});
    };
    add(Tr::tr("Overview"), frontPage);
    for (const QRegularExpressionMatch &match : entry.globalMatch(ManualView::textOf(frontPage)))
        add(match.captured(1), match.captured(2));
}

QWidget *makeManualWindow(QWidget *parent)
{
    auto *window = new QWidget(parent, Qt::Window);
    window->setObjectName(manualWindowName);
    window->setWindowTitle(Tr::tr("Rowcall manual"));
    auto *view = new ManualView;
    auto *pages = new QListWidget;
    pages->setAccessibleName(Tr::tr("Pages"));
    pages->setFrameShape(QFrame::NoFrame);
    pages->viewport()->setAutoFillBackground(false);
    listPages(*pages);
    QLineEdit *search = makeSearchField(Tr::tr("Search the manual"));
    auto *side = new Panel(Tone::Sunken, Qt::RightEdge);
    side->setLayout(column({search, pages}, theme::small, theme::small));
    side->setFixedWidth(pageListWidth);
    window->setLayout(row({side, view}, 0, 0));
    window->resize(QSize(1100, 800).boundedTo(parent->size()));

    const auto findNext = [view, search] {
        if (!view->find(search->text())) {
            view->moveCursor(QTextCursor::Start);
            view->find(search->text());
        }
    };
    QObject::connect(pages, &QListWidget::currentItemChanged, view, [=](const QListWidgetItem *item) {
        if (item) {
            view->showPage(item->data(Qt::UserRole).toString());
            findNext();
        }
    });
    QObject::connect(view, &ManualView::pageShown, pages, [pages](const QString &page) {
        const QSignalBlocker quiet(pages);
        pages->setCurrentIndex(
            pages->model()->match(pages->model()->index(0, 0), Qt::UserRole, page).value(0));
    });
    QObject::connect(search, &QLineEdit::textChanged, pages, [pages](const QString &text) {
        for (int row = 0; row < pages->count(); ++row) {
            const QString content = ManualView::textOf(pages->item(row)->data(Qt::UserRole).toString());
            pages->setRowHidden(row, !content.simplified().contains(text, Qt::CaseInsensitive));
        }
    });
    QObject::connect(search, &QLineEdit::returnPressed, view, findNext);
    new QShortcut(QKeySequence::Find, window, search, qOverload<>(&QWidget::setFocus));
    new QShortcut(Qt::Key_Escape, window, window, &QWidget::close);
    return window;
}

} // namespace

void showManual(QWidget *parent, const QString &page)
{
    auto *window = parent->findChild<QWidget *>(manualWindowName, Qt::FindDirectChildrenOnly);
    if (!window)
        window = makeManualWindow(parent);
    window->show();
    window->raise();
    window->activateWindow();
    window->findChild<ManualView *>()->showPage(page);
}

} // namespace rowcall
