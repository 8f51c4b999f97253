#include "views/support/widgets.h"

#include "views/theme/style.h"

#include <QEvent>
#include <QPainter>
#include <QTextDocument>

namespace rowcall {

Label::Label(const QString &text, Tone tone, QFont::Weight weight, int extraPixels)
    : m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(theme::font(weight, extraPixels));
    setTone(tone);
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    QPalette toned;
    toned.setColor(QPalette::WindowText, theme::color(tone));
    toned.setColor(QPalette::Text, theme::color(tone));
    setPalette(toned);
}

Label *Label::wrapped()
{
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

void Label::showText(const QString &text)
{
    setText(text);
    if (parentWidget() || text.isEmpty())
        setVisible(!text.isEmpty());
}

QSize Label::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

void Label::paintEvent(QPaintEvent *event)
{
    if (wordWrap() || fontMetrics().horizontalAdvance(text()) <= width()) {
        QLabel::paintEvent(event);
        return;
    }
    QPainter(this).drawText(rect(), int(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

void Label::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange
        && palette().color(QPalette::WindowText) != theme::color(m_tone))
        setTone(m_tone);
    QLabel::changeEvent(event);
}

IconLabel::IconLabel(QIcon icon, int size)
    : m_icon(std::move(icon))
{
    setFixedSize(size, size);
}

void IconLabel::setIcon(const QIcon &icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

Panel::Panel(Tone fill, Qt::Edges lines, int radius)
    : m_fill(fill)
    , m_lines(lines)
    , m_radius(radius)
{
}

void Panel::setFill(Tone fill)
{
    m_fill = fill;
    update();
}

void Panel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    drawBox(&painter, rect(), theme::color(m_fill), {}, m_radius);
    if (m_lines.testFlag(Qt::TopEdge))
        painter.fillRect(0, 0, width(), 1, theme::color(Tone::Border));
    if (m_lines.testFlag(Qt::RightEdge))
        painter.fillRect(width() - 1, 0, 1, height(), theme::color(Tone::Border));
    if (m_lines.testFlag(Qt::BottomEdge))
        painter.fillRect(0, height() - 1, width(), 1, theme::color(Tone::Border));
}

Bar::Bar(Tone fill, Qt::Edges lines)
    : Panel(fill, lines)
    , m_row(rowcall::row({}))
{
    m_row->setContentsMargins(theme::large, 0, theme::large, 1);
    m_row->addStrut(theme::barHeight - 1);
    setLayout(m_row);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void Bar::add(std::initializer_list<QWidget *> widgets)
{
    addAll(*m_row, widgets);
}

QLineEdit *makeSearchField(const QString &name)
{
    auto *field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    field->setClearButtonEnabled(true);
    field->addAction(theme::icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    field->setMinimumWidth(90);
    field->setMaximumWidth(200);
    return field;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QString plainMenuText(const QString &text)
{
    return QString(text).replace('&', "&&");
}

} // namespace rowcall
