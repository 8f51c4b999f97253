#include "model/python/python_process.h"

#include "model/data/error.h"
#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rowcall {
namespace {

// As in resources/python/rowcall_runtime/channel.py and supervisor.py.
constexpr int messagesNumber = 3;
constexpr int lifelineNumber = 4;
constexpr int firstFreeNumber = 10;
constexpr int pollMilliseconds = 20;
constexpr int maxReadsAtOnce = 16;

using ReadBuffer = std::array<char, 65536>;

/// The runtime's modules by name, for bootstrap.py to import without any file on disk.
QByteArray runtimeSources()
{
    NamedValues modules;
    for (const QFileInfo &file : QDir(":/python/rowcall_runtime").entryInfoList({"*.py"}))
        modules.emplace_back(file.baseName(), Value::text(readTextFile(file.filePath())));
    return toJson(Value::record(std::move(modules)));
}

} // namespace

void PythonProcess::Descriptor::reset(int number)
{
    if (m_number >= 0)
        close(m_number);
    m_number = number;
}

void PythonProcess::makePair(Descriptor &ours, Descriptor &theirs)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(Tr::tr("Python cannot be started: %1.").arg(qt_error_string()));
    ours.reset(ends[0]);
    // Out of the way of the numbers that the child's descriptors are moved to.
    theirs.reset(fcntl(ends[1], F_DUPFD_CLOEXEC, firstFreeNumber));
    close(ends[1]);
}

PythonProcess::PythonProcess(const QString &interpreter, const QString &module, NamedValues description)
{
    Descriptor messages;
    Descriptor printed;
    Descriptor lifeline;
    makePair(m_messages, messages);
    makePair(m_printed, printed);
    makePair(m_lifeline, lifeline);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, printed.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, printed.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, messages.get(), messagesNumber);
    posix_spawn_file_actions_adddup2(&files, lifeline.get(), lifelineNumber);
    posix_spawn_file_actions_addclosefrom_np(&files, lifelineNumber + 1);
    // In a session of its own, Ctrl+C in the terminal reaches only Rowcall, which then cancels in order.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    QByteArrayList arguments{QFile::encodeName(interpreter), "-X", "utf8", "-c",
                             readTextFile(":/python/bootstrap.py").toUtf8()};
    std::vector<char *> argv;
    for (QByteArray &argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);
    const int failure = posix_spawnp(&m_pid, argv[0], &files, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) {
        throw Error(
            Tr::tr("Notebooks and Spark need Python 3, but %1 cannot be started: %2. Install it (on Debian: "
                   "sudo apt install "
                   "python3), or choose another in Settings or with ROWCALL_PYTHON.")
                .arg(interpreter, qt_error_string(failure)));
    }
    messages.reset();
    static const QByteArray sources = runtimeSources();
    description.emplace_back("module", Value::text(module));
    send(sources + '\n' + toJson(Value::record(std::move(description))), {});
}

PythonProcess::~PythonProcess()
{
    // The worker takes this as the order to end its descendants and itself. One that is still importing
    // cannot.
    m_lifeline.reset();
    const QDeadlineTimer patience(std::chrono::milliseconds(400));
    while (waitpid(m_pid, nullptr, WNOHANG) == 0) {
        if (patience.hasExpired())
            kill(-m_pid, SIGKILL);
        QThread::usleep(300);
    }
}

void PythonProcess::send(const QByteArray &line, const std::stop_token &stop)
{
    const QByteArray bytes = line + '\n';
    for (qsizetype sent = 0; sent < bytes.size() && !stop.stop_requested();) {
        const ssize_t count = ::send(m_messages.get(), bytes.constData() + sent, bytes.size() - sent,
                                     MSG_NOSIGNAL | MSG_DONTWAIT);
        pollfd wanted{m_messages.get(), POLLOUT, 0};
        if (count >= 0)
            sent += count;
        else if (errno == EAGAIN || errno == EINTR)
            poll(&wanted, 1, pollMilliseconds);
        else
            return; // The worker has gone, as receive() will find.
    }
}

void PythonProcess::readPrinted(const PrintHandler &onPrint)
{
    ReadBuffer buffer;
    for (int reads = 0; reads < maxReadsAtOnce; ++reads) {
        const ssize_t count = recv(m_printed.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
        onPrint(QByteArrayView(buffer.data(), std::max<ssize_t>(count, 0)));
        if (count <= 0)
            return;
    }
}

std::optional<QByteArray> PythonProcess::receive(const PrintHandler &onPrint, const std::stop_token &stop)
{
    ReadBuffer buffer;
    while (!stop.stop_requested()) {
        if (const qsizetype end = m_received.indexOf('\n', m_searched); end >= 0) {
            QByteArray line = m_received.first(end);
            m_received.remove(0, end + 1);
            m_searched = 0;
            return line;
        }
        m_searched = m_received.size();
        if (m_searched > limits::outputBytes)
            throw Error(Tr::tr("The notebook hands over more than %1 bytes at once, which is the limit.")
                            .arg(grouped(limits::outputBytes)));

        std::array<pollfd, 2> wanted{{{m_messages.get(), POLLIN, 0}, {m_printed.get(), POLLIN, 0}}};
        poll(wanted.data(), wanted.size(), pollMilliseconds);
        const ssize_t count = recv(m_messages.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
        const bool hasGone = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
        m_received.append(buffer.data(), std::max<ssize_t>(count, 0));
        readPrinted(onPrint);
        if (hasGone)
            break;
    }
    return std::nullopt;
}

} // namespace rowcall
