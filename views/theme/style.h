#pragma once

#include "views/theme/theme.h"

#include <QProxyStyle>

namespace rowcall {

/// Fusion, made flat: hairlines, rounded controls and no gradients. A default button is filled with the
/// accent.
class Style final : public QProxyStyle
{
public:
    // Properties by which a widget asks for a variant.
    static constexpr auto startsAtLeft = "startsAtLeft"; ///< A button whose text is aligned like a field's.
    static constexpr auto showsFirstPart =
        "showsFirstPart"; ///< A combo box that, closed, shows its text up to the first dot.
    static constexpr auto drawsOwnRows = "drawsOwnRows"; ///< An item view whose delegate draws all.

    Style();

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                            const QWidget *widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption *option,
                         const QWidget *widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                         const QWidget *widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override;
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *result) const override;
    QIcon standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const override;
};

/// A rounded rectangle whose border lies inside `rect`. An invalid colour leaves that part out.
void drawBox(QPainter *painter, const QRectF &rect, const QColor &fill, const QColor &border = {},
             qreal radius = theme::radius, qreal borderWidth = 1);

} // namespace rowcall
