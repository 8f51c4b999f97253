#pragma once

#include "views/support/buttons.h"
#include "views/support/layouts.h"

#include <QLabel>
#include <QLineEdit>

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

QLineEdit *makeSearchField(const QString &name);

/// Users' text for a tool tip or a menu, where Qt would otherwise read markup or mnemonics into it.
QString plainToolTip(const QString &text);
QString plainMenuText(const QString &text);

} // namespace rowcall
