#include "views/support/widgets.h"

#include "views/theme/style.h"

#include <QAction>
#include <QEvent>
#include <QPainter>
#include <QSettings>
#include <QShortcut>
#include <QTextDocument>

namespace rowcall {
namespace {

template <typename Layout>
Layout *filled(Layout *layout, std::initializer_list<QWidget *> widgets)
{
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

template <typename Layout>
Layout *spaced(int margin, int spacing)
{
    auto *layout = new Layout;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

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
    filled(m_row, widgets);
}

Banner::Banner()
    : m_text((new Label)->wrapped())
{
    m_text->setContentsMargins(0, theme::small, 0, theme::small);
    row()->addWidget(m_text, 1);
    hide();
}

void Banner::showMessage(const QString &text, Tone fill, const QList<Choice> &choices)
{
    for (QPushButton *button : std::exchange(m_buttons, {})) {
        button->hide();
        button->deleteLater();
    }
    for (const auto &[title, handler] : choices) {
        m_buttons << makeButton(title);
        connect(m_buttons.last(), &QPushButton::clicked, this, handler);
        add({m_buttons.last()});
    }
    m_text->setText(text);
    setFill(fill);
    if (parentWidget())
        setVisible(!text.isEmpty());
}

EmptyState::EmptyState(const QString &icon, const QString &title, const QString &explanation,
                       const QList<QWidget *> &buttons)
    : m_title(new Label(title, Tone::Text, QFont::DemiBold, 2))
    , m_explanation((new Label(explanation, Tone::Muted))->wrapped())
{
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    QHBoxLayout *buttonRow = row({nullptr}, theme::small);
    for (QWidget *button : buttons)
        buttonRow->addWidget(button);
    buttonRow->addStretch(1);
    QWidget *picture =
        holding(row({nullptr, new IconLabel(theme::icon(icon, Tone::StrongBorder), 36), nullptr}));
    QWidget *content = holding(
        column({nullptr, picture, m_title, m_explanation, holding(buttonRow), nullptr}, 0, theme::small));
    content->setMaximumWidth(480);
    QHBoxLayout *layout = row({nullptr, nullptr}, theme::large);
    layout->insertWidget(1, content, 100);
    setLayout(layout);
}

void EmptyState::setText(const QString &title, const QString &explanation)
{
    m_title->setText(title);
    m_explanation->setText(explanation);
}

QPushButton *makeButton(const QString &text, const QString &icon, ButtonLook look)
{
    auto *button = new QPushButton(look == ButtonLook::Icon ? QString() : text);
    button->setAccessibleName(text);
    // A click leaves the focus where the user is working.
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setFlat(look == ButtonLook::Icon || look == ButtonLook::Link);
    if (!icon.isEmpty())
        button->setIcon(theme::icon(icon, look == ButtonLook::Primary ? Tone::OnAccent : Tone::Text));
    if (look == ButtonLook::Icon)
        button->setToolTip(text);
    if (look == ButtonLook::Link)
        button->setForegroundRole(QPalette::Link);
    if (look == ButtonLook::Primary) {
        button->setDefault(true);
        button->setFont(theme::font(QFont::DemiBold));
    }
    return button;
}

QPushButton *makeButton(QAction *action, ButtonLook look, const QString &text)
{
    QPushButton *button =
        makeButton(text.isEmpty() ? action->iconText().remove(u'…') : text, action->icon().name(), look);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QPushButton *makeButtonWhileEnabled(QAction *action, const QString &text)
{
    QPushButton *button = makeButton(action, ButtonLook::Normal, text);
    if (!action->isEnabled())
        button->hide();
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

void clickOnEscape(QPushButton *button, QWidget *scope)
{
    new QShortcut(Qt::Key_Escape, scope, button, &QPushButton::click, Qt::WidgetWithChildrenShortcut);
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

QVBoxLayout *column(std::initializer_list<QWidget *> widgets, int margin, int spacing)
{
    return filled(spaced<QVBoxLayout>(margin, spacing), widgets);
}

QHBoxLayout *row(std::initializer_list<QWidget *> widgets, int margin, int spacing)
{
    return filled(spaced<QHBoxLayout>(margin, spacing), widgets);
}

QWidget *holding(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QScrollArea *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    content->setMinimumWidth(1);
    area->setWidget(content);
    return area;
}

QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, const QList<QWidget *> &panes,
                        const QList<int> &sizes, int stretching)
{
    auto *splitter = new QSplitter(orientation);
    for (QWidget *pane : panes)
        splitter->addWidget(pane);
    splitter->setChildrenCollapsible(false);
    for (int pane = 0; pane < panes.size(); ++pane)
        splitter->setStretchFactor(pane, stretching < 0 || pane == stretching ? 1 : 0);
    const QString setting = "layout/" + name;
    if (!splitter->restoreState(QSettings().value(setting).toByteArray()))
        splitter->setSizes(sizes);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, setting] { QSettings().setValue(setting, splitter->saveState()); });
    return splitter;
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
