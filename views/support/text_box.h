#pragma once

#include <QPlainTextEdit>

namespace rowcall {

/// A field for a few lines of text that hands them over as a QLineEdit does.
class TextBox final : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit TextBox(int lines);

    /// Leaves alone what the user is typing.
    void showText(const QString &text);

signals:
    /// The user has changed the text and left the field.
    void edited(const QString &text);

protected:
    bool event(QEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
};

} // namespace rowcall
