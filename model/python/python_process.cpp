#include "model/python/python_process.h"

#include "model/data/error_codes.h"
#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

#include <QDir>

#include <system_error>

namespace rowcall {
namespace {

constexpr std::chrono::milliseconds stopCheckInterval(20);
constexpr int maxReadsAtOnce = 16;

/// The runtime's modules by name, for bootstrap.py to import without any file on disk.
QByteArray runtimeSources()
{
    NamedValues modules;
    for (const QFileInfo &file : QDir(":/python/rowcall_runtime").entryInfoList({"*.py"}))
        modules.emplace_back(file.baseName(), Value::text(readTextFile(file.filePath())));
    return toJson(Value::record(std::move(modules)));
}

} // namespace

PythonProcess::PythonProcess(const QString &interpreter, const QString &module, NamedValues description)
{
    try {
        m_process.emplace(interpreter,
                          QStringList{"-X", "utf8", "-c", readTextFile(":/python/bootstrap.py")});
    } catch (const std::system_error &failure) {
        throw Error(Tr::tr("Notebooks and Spark need Python 3, but %1 cannot be started: %2. Install it (on "
                           "Debian: sudo apt install python3), or choose another.")
                        .arg(interpreter, qt_error_string(failure.code().value())),
                    Remedy::ChoosePython);
    }
    static const QByteArray sources = runtimeSources();
    description.emplace_back("module", Value::text(module));
    send(sources + '\n' + toJson(Value::record(std::move(description))), {});
}

void PythonProcess::send(const QByteArray &line, const std::stop_token &stop)
{
    const QByteArray bytes = line + '\n';
    for (QByteArrayView rest = bytes; !rest.isEmpty() && !stop.stop_requested();) {
        const qsizetype count = m_process->writeMessages(rest, stopCheckInterval);
        if (count < 0)
            return; // The worker has ended, as receive() will find.
        rest = rest.sliced(count);
    }
}

void PythonProcess::readPrinted(const PrintHandler &onPrint)
{
    for (int reads = 0; reads < maxReadsAtOnce; ++reads) {
        const QByteArray printed = m_process->readPrinted();
        onPrint(printed);
        if (printed.isEmpty())
            return;
    }
}

std::optional<QByteArray> PythonProcess::receive(const PrintHandler &onPrint, const std::stop_token &stop)
{
    while (!stop.stop_requested()) {
        if (const qsizetype end = m_received.indexOf('\n', m_searched); end >= 0) {
            QByteArray line = m_received.first(end);
            m_received.remove(0, end + 1);
            m_searched = 0;
            return line;
        }
        m_searched = m_received.size();
        if (m_searched > limits::outputBytes)
            throw Error(Tr::tr("The notebook hands over more than %Ln byte(s) at once, which is the limit.",
                               nullptr, limits::outputBytes));

        const bool isAlive = m_process->readMessages(m_received, stopCheckInterval);
        readPrinted(onPrint);
        if (!isAlive)
            break;
    }
    return std::nullopt;
}

} // namespace rowcall
