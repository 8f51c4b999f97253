#pragma once

#include <QJsonDocument>
#include <QProcess>

namespace rowcall::test {

struct Answer
{
    int status; ///< -1 if it has not ended in time.
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
    /// One member of each iteration of a printed run's second task, joined by spaces.
    QString iterations(const char *member) const;
};

/// Starts the real program in `folder`, with no display and in a locale that has a decimal comma and
/// knows no UTF-8.
void launchIn(const QString &folder, QProcess &process, const QStringList &arguments,
              const QString &program = ROWCALL_PROGRAM);
Answer finish(QProcess &process);
Answer callIn(const QString &folder, const QStringList &arguments);

} // namespace rowcall::test
