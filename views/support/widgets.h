#pragma once

#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

namespace rowcall {

/// One line of plain text that ends in an ellipsis when room is short.
class Label : public QLabel
{
public:
    explicit Label(const QString &text = {}, Tone tone = Tone::Text, QFont::Weight weight = QFont::Normal,
                   int extraPixels = 0);

    void setTone(Tone tone);
    /// Makes it as many lines as it needs, which can be selected.
    Label *wrapped();
    /// Hides the label while it has no text.
    void showText(const QString &text);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    Tone m_tone;
};

class IconLabel final : public QWidget
{
public:
    explicit IconLabel(QIcon icon = {}, int size = theme::iconSize);

    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

/// A background with hairlines on some of its edges, or with round corners.
class Panel : public QWidget
{
public:
    explicit Panel(Tone fill = Tone::Surface, Qt::Edges lines = {}, int radius = 0);

    void setFill(Tone fill);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_fill;
    Qt::Edges m_lines;
    int m_radius;
};

/// A strip of controls across a page.
class Bar : public Panel
{
public:
    explicit Bar(Tone fill = Tone::Surface, Qt::Edges lines = Qt::BottomEdge);

    QHBoxLayout *row() const { return m_row; }
    /// A null widget is a stretch.
    void add(std::initializer_list<QWidget *> widgets);

private:
    QHBoxLayout *m_row;
};

/// A message that stays where it applies, with buttons for what can be done about it. Hidden while it has
/// none.
class Banner final : public Bar
{
public:
    using Choice = std::pair<QString, std::function<void()>>;

    Banner();

    void showMessage(const QString &text, Tone fill = Tone::DangerFill, const QList<Choice> &choices = {});
    QString text() const { return m_text->text(); }

private:
    Label *m_text;
    QList<QPushButton *> m_buttons;
};

/// What a page shows when it has nothing else: why, and what to do next.
class EmptyState final : public QWidget
{
public:
    EmptyState(const QString &icon, const QString &title, const QString &explanation,
               const QList<QWidget *> &buttons = {});

    void setText(const QString &title, const QString &explanation);

private:
    Label *m_title;
    Label *m_explanation;
};

enum class ButtonLook { Normal, Primary, Icon, Link };

QPushButton *makeButton(const QString &text, const QString &icon = {}, ButtonLook look = ButtonLook::Normal);
/// A button that triggers `action` and follows its state. It shows the action's text unless given its own.
QPushButton *makeButton(QAction *action, ButtonLook look = ButtonLook::Normal, const QString &text = {});
/// Like makeButton(), but hidden while the action is disabled.
QPushButton *makeButtonWhileEnabled(QAction *action, const QString &text = {});
/// Makes Escape click `button` while the focus is in `scope`.
void clickOnEscape(QPushButton *button, QWidget *scope);
QLineEdit *makeSearchField(const QString &name);

/// A null widget is a stretch.
QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int margin = 0, int spacing = 0);
QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int margin = 0, int spacing = theme::small);
QWidget *holding(QLayout *layout);
/// `content` as wide as the room, scrolling up and down.
QScrollArea *scrolling(QWidget *content);

/// A splitter that remembers its sizes under `name`. The pane at `stretching` takes what the window gains;
/// with -1, all do.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, const QList<QWidget *> &panes,
                        const QList<int> &sizes, int stretching);

/// Users' text for a tool tip or a menu, where Qt would otherwise read markup or mnemonics into it.
QString plainToolTip(const QString &text);
QString plainMenuText(const QString &text);

} // namespace rowcall
