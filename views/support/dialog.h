#pragma once

#include "views/support/widgets.h"

#include <QDialog>

namespace rowcall {

/// A small window over the main one that deletes itself. It runs no event loop of its own: buttons have
/// handlers.
class Dialog : public QDialog
{
public:
    Dialog(QWidget *parent, const QString &title);

    void addText(const QString &text);
    void addWidget(QWidget *widget, int stretch = 0);
    void addField(const QString &label, QWidget *field);

    /// The button closes the dialog after `handler`, unless that throws an Error, which is then shown.
    QPushButton *addButton(const QString &text, const std::function<void()> &handler,
                           ButtonLook look = ButtonLook::Primary);
    /// A button that leaves the dialog open.
    void addButton(QPushButton *button);
    QPushButton *closeButton() const { return m_close; }
    void showError(const QString &message);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QVBoxLayout *m_body;
    QHBoxLayout *m_buttons;
    QPushButton *m_close;
    Label *m_error;
};

/// A label above its field, which takes the label as its accessible name.
QWidget *labelled(const QString &label, QWidget *field);

/// Asks for one line of text. `accept` may throw an Error to refuse it.
void askForName(QWidget *parent, const QString &title, const QString &button, const QString &initial,
                const std::function<void(const QString &)> &accept);

enum class FileChoice { Open, Save, Folder };

/// `filters` are as for QFileDialog. A file to save gets the suffix of the chosen one.
void askForFile(QWidget *parent, FileChoice choice, const QString &title, const QString &suggestion,
                const QStringList &filters, const std::function<void(const QString &)> &accept);

} // namespace rowcall
