#include "views/support/dialog.h"

#include "model/data/error.h"
#include "views/support/error_text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QKeyEvent>

namespace rowcall {
namespace {

QString suffixOf(const QString &filter)
{
    return filter.section("*.", -1).chopped(1);
}

} // namespace

Dialog::Dialog(QWidget *parent, const QString &title)
    : QDialog(parent->window())
    , m_body(column({(new Label(title, Tone::Text, QFont::DemiBold, 2))->wrapped()}, 0, theme::medium))
    , m_buttons(row({nullptr}))
    , m_close(makeButton(Tr::tr("Cancel")))
    , m_error((new Label({}, Tone::Danger))->wrapped())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    m_buttons->addWidget(m_close);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    QVBoxLayout *layout = column({}, theme::large + theme::tiny, theme::large);
    layout->addStrut(400);
    layout->addLayout(m_body, 1);
    layout->addWidget(m_error);
    layout->addLayout(m_buttons);
    setLayout(layout);
    m_error->hide();
}

void Dialog::addText(const QString &text)
{
    addWidget((new Label(text, Tone::Muted))->wrapped());
}

void Dialog::addWidget(QWidget *widget, int stretch)
{
    m_body->addWidget(widget, stretch);
}

void Dialog::addField(const QString &label, QWidget *field)
{
    addWidget(labelled(label, field));
    if (!focusWidget())
        field->setFocus();
}

QPushButton *Dialog::addButton(const QString &text, const std::function<void()> &handler, ButtonLook look)
{
    QPushButton *button = makeButton(text, {}, look);
    addButton(button);
    connect(button, &QPushButton::clicked, this, [this, handler] {
        try {
            handler();
            accept();
        } catch (const Error &error) {
            showError(windowText(error));
        }
    });
    return button;
}

void Dialog::addButton(QPushButton *button)
{
    m_buttons->addWidget(button);
    button->setDefault(button->isDefault());
}

void Dialog::showError(const QString &message)
{
    m_error->showText(message);
    if (isVisible())
        resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

void Dialog::keyPressEvent(QKeyEvent *event)
{
    // The Return that picks from a combo box's list comes on to here, and must not also press the main
    // button.
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || !qobject_cast<QComboBox *>(focusWidget()))
        QDialog::keyPressEvent(event);
}

QWidget *labelled(const QString &label, QWidget *field)
{
    field->setAccessibleName(label);
    return holding(column({new Label(label, Tone::Muted), field}, 0, theme::tiny));
}

void askForName(QWidget *parent, const QString &title, const QString &button, const QString &initial,
                const std::function<void(const QString &)> &accept)
{
    auto *dialog = new Dialog(parent, title);
    auto *name = new QLineEdit(initial);
    name->selectAll();
    dialog->addField(Tr::tr("Name"), name);
    dialog->addButton(button, [name, accept] { accept(name->text().trimmed()); });
    dialog->open();
}

void askForFile(QWidget *parent, FileChoice choice, const QString &title, const QString &suggestion,
                const QStringList &filters, const std::function<void(const QString &)> &accept)
{
    auto *dialog = new QFileDialog(parent->window(), title, suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(choice == FileChoice::Folder ? QFileDialog::Directory
                        : choice == FileChoice::Open ? QFileDialog::ExistingFile
                                                     : QFileDialog::AnyFile);
    dialog->setOption(QFileDialog::ShowDirsOnly, choice == FileChoice::Folder);
    if (!filters.isEmpty())
        dialog->setNameFilters(filters);
    if (choice == FileChoice::Save) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        const auto useSuffixOf = [dialog](const QString &filter) {
            dialog->setDefaultSuffix(suffixOf(filter));
        };
        useSuffixOf(filters.first());
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    }
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [=](const QString &path) {
        // Qt adds no suffix to a name that has a dot, such as "Report 04.2026".
        const auto fits = [&path](const QString &filter) {
            return path.endsWith('.' + suffixOf(filter), Qt::CaseInsensitive);
        };
        const bool isWhole = choice != FileChoice::Save || std::ranges::any_of(filters, fits);
        const QString whole = isWhole ? path : path + '.' + dialog->defaultSuffix();
        // Only the dialog asks before a file is replaced.
        if (!isWhole && QFileInfo::exists(whole))
            askForFile(parent, choice, title, whole, filters, accept);
        else
            accept(whole);
    });
    dialog->open();
}

} // namespace rowcall
