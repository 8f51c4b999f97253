#pragma once

#include "model/history/state.h"

#include <QColor>
#include <QFont>
#include <QIcon>

namespace rowcall {

/// A colour by its purpose.
enum class Tone {
    Text,
    Muted,
    Accent,
    OnAccent,
    Success,
    Danger,
    Warning,
    Surface,
    Sunken,
    Canvas,
    Border,
    StrongBorder,
    Selection,
    Hover,
    WarningFill,
    DangerFill,
};

namespace theme {

enum class Scheme { System, Light, Dark };

// The spacing scale, in pixels.
constexpr int tiny = 4;
constexpr int small = 8;
constexpr int medium = 12;
constexpr int large = 16;

constexpr int radius = 6;
constexpr int iconSize = 16;
constexpr int controlHeight = 30;
constexpr int rowHeight = 29;
constexpr int barHeight = 44;

/// Gives the application its style, font and palette. Call it again to change the scheme.
void apply(Scheme scheme);
Scheme scheme();

QColor color(Tone tone);
/// A Lucide icon that takes its colour from the current scheme whenever it is drawn.
QIcon icon(const QString &name, Tone tone = Tone::Text);

QFont font(QFont::Weight weight = QFont::Normal, int extraPixels = 0);
QFont codeFont(int extraPixels = 0);

Tone toneOf(State state);
QIcon iconOf(State state);

} // namespace theme
} // namespace rowcall
