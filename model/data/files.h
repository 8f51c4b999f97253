#pragma once

#include <QStringList>

namespace rowcall {

/// All of a file of at most `limit` bytes. Errors give the cause and leave the name to the caller.
QByteArray readFile(const QString &path, qint64 limit);

/// The same for a UTF-8 file of at most limits::fileBytes.
QString readTextFile(const QString &path);

/// Whether the file can be read, and reads as `text`.
bool hasText(const QString &path, const QString &text);

/// The files in a folder and those below it, relative to it.
QStringList filesUnder(const QString &folder);

/// Replaces the file in one step, creating its folder. After an error the old file is whole.
void writeTextFile(const QString &path, const QString &text);

/// Those that a notebook may have, the usual one first.
QStringList notebookSuffixes();

} // namespace rowcall
