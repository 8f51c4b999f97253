#pragma once

#include "model/data/value.h"
#include "model/platform/child_process.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace rowcall {

/// A Python worker running resources/python, which exchanges lines of JSON. It and all its descendants end
/// when this object or this process does.
class PythonProcess
{
public:
    using PrintHandler = std::function<void(QByteArrayView)>;

    /// Calls serve() of the runtime's `module` with `description`. Throws, saying what to install, if
    /// `interpreter` cannot be started.
    PythonProcess(const QString &interpreter, const QString &module, NamedValues description);

    void send(const QByteArray &line, const std::stop_token &stop);
    /// The next line, after all that was printed before it has gone to `onPrint`, which is also called with
    /// nothing while the worker is quiet. Gives nothing if the worker has gone or `stop` was requested.
    std::optional<QByteArray> receive(const PrintHandler &onPrint, const std::stop_token &stop);

private:
    void readPrinted(const PrintHandler &onPrint);

    std::optional<ChildProcess> m_process;
    QByteArray m_received;
    qsizetype m_searched = 0;
};

} // namespace rowcall
