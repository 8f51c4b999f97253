#include "views/grid/cell_delegate.h"

#include "views/grid/grid_model.h"
#include "views/theme/theme.h"

#include <QCalendarWidget>
#include <QLineEdit>
#include <QToolButton>

namespace rowcall {
namespace {

constexpr auto loadedProperty = "loaded";

void showCalendar(QLineEdit *field)
{
    auto *calendar = new QCalendarWidget(field);
    calendar->setWindowFlag(Qt::Popup);
    calendar->setAttribute(Qt::WA_DeleteOnClose);
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setHorizontalHeaderFormat(QCalendarWidget::SingleLetterDayNames);
    // The stock arrows are pictures that ignore the theme.
    for (const auto &[name, arrow] : {std::pair("qt_calendar_prevmonth", Qt::LeftArrow),
                                      std::pair("qt_calendar_nextmonth", Qt::RightArrow)}) {
        if (auto *button = calendar->findChild<QToolButton *>(name))
            button->setArrowType(arrow);
    }
    calendar->setSelectedDate(QDate::fromString(field->text(), Qt::ISODate));
    const auto take = [field, calendar](QDate date) {
        field->selectAll();
        field->insert(date.toString(Qt::ISODate));
        calendar->close();
    };
    QObject::connect(calendar, &QCalendarWidget::clicked, field, take);
    QObject::connect(calendar, &QCalendarWidget::activated, field, take);
    calendar->move(field->mapToGlobal(field->rect().bottomLeft()));
    calendar->show();
    calendar->setFocus();
}

} // namespace

QWidget *CellDelegate::createEditor(QWidget *parent, const QStyleOptionViewItem &,
                                    const QModelIndex &index) const
{
    auto *field = new QLineEdit(parent);
    field->setFrame(false);
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setAccessibleName(index.model()->headerData(index.column(), Qt::Horizontal).toString());
    if (index.model()->headerData(index.column(), Qt::Horizontal, GridModel::TypeLabelRole) == "date") {
        QAction *pick = field->addAction(theme::icon("calendar", Tone::Muted), QLineEdit::TrailingPosition);
        pick->setText(tr("Calendar"));
        pick->setShortcut(Qt::Key_F4);
        connect(pick, &QAction::triggered, field, [field] { showCalendar(field); });
    }
    emit editorCreated(field, index);
    return field;
}

void CellDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    // Live updates of the grid must not replace what is being typed.
    if (editor->property(loadedProperty).toBool())
        return;
    editor->setProperty(loadedProperty, true);
    static_cast<QLineEdit *>(editor)->setText(index.data(Qt::EditRole).toString());
}

void CellDelegate::setModelData(QWidget *editor, QAbstractItemModel *model, const QModelIndex &index) const
{
    // Opening and closing a NULL must not make it empty text.
    if (auto *field = static_cast<QLineEdit *>(editor); field->isModified()) {
        field->setModified(false);
        model->setData(index, field->text());
    }
}

void CellDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                        const QModelIndex &) const
{
    editor->setGeometry(option.rect);
}

} // namespace rowcall
