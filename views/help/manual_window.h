#pragma once

#include <QWidget>

namespace rowcall {

/// Brings up the one window of the manual, beside `parent`, on a page such as "docs/keys.md", or else where
/// it was.
void showManual(QWidget *parent, const QString &page = {});

} // namespace rowcall
