#include "views/theme/tinted_icon.h"

#include <QFile>
#include <QPainter>
#include <QSvgRenderer>

namespace rowcall {
namespace {

QSvgRenderer &rendererFor(const QString &name, const QColor &color)
{
    static std::map<QString, QSvgRenderer> renderers;
    const auto [entry, isNew] = renderers.try_emplace(name + color.name());
    if (isNew) {
        QFile file(":/icons/" + name + ".svg");
        if (!file.open(QIODevice::ReadOnly))
            qWarning("The icon %s is not listed in views/CMakeLists.txt", qPrintable(name));
        entry->second.load(file.readAll().replace("currentColor", color.name().toLatin1()));
    }
    return entry->second;
}

} // namespace

TintedIcon::TintedIcon(QString name, Tone tone)
    : m_name(std::move(name))
    , m_tone(tone)
{
}

void TintedIcon::paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State)
{
    painter->save();
    rendererFor(m_name, theme::color(mode == QIcon::Disabled ? Tone::StrongBorder : m_tone))
        .render(painter, rect);
    painter->restore();
}

QPixmap TintedIcon::pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state)
{
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
}

} // namespace rowcall
