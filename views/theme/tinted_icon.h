#pragma once

#include "views/theme/theme.h"

#include <QIconEngine>

namespace rowcall {

/// Draws one of the bundled SVG icons in a tone of the current scheme, sharp at any scale.
class TintedIcon final : public QIconEngine
{
public:
    TintedIcon(QString name, Tone tone);

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override;
    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override;
    QString iconName() override { return m_name; }
    QIconEngine *clone() const override { return new TintedIcon(m_name, m_tone); }

private:
    QString m_name;
    Tone m_tone;
};

} // namespace rowcall
