#pragma once

#include <QCommandLineParser>

namespace rowcall {

enum class ExitStatus {
    Success = 0,
    NotSuccessful = 1,
    NothingRan = 2,
};

/// One word after `rowcall`, with what it takes and does.
struct Command
{
    QString name;
    QString arguments; ///< "JOB", or "[JOB]" if it may be left out.
    QString summary;
    QList<QCommandLineOption> options;
    /// An Error that it lets out means that nothing ran.
    ExitStatus (*run)(const QCommandLineParser &);
};

QList<Command> commands();

/// Throws, naming `what`, unless `text` is a whole number.
int numberFrom(const QString &text, const QString &what);

/// What `rowcall` does where there is no display for the window.
ExitStatus runTutorialInTerminal();

} // namespace rowcall
