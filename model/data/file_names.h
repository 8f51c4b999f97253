#pragma once

#include <QString>

namespace rowcall {

/// `text` with a - for each character that Windows or Linux forbids in a file's name.
QString withoutForbiddenLetters(QString text);

/// A name that means just one file or folder on Windows and on Linux. Beside those characters, dots and
/// spaces at its end become -, and a device's name such as CON gets one.
QString portableFileName(const QString &name);

} // namespace rowcall
