#pragma once

#include "model/data/error.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <stop_token>

namespace rowcall {

using ErrorHandler = std::function<void(const Error &)>;

/// Where the window waits for warehouses, the history and Python, so that the GUI thread never does.
QThreadPool &backgroundPool();

/// Runs `work` on another thread, and then `done` with its result or `failed` on this one, if `context` still
/// lives.
template <typename Work, typename Done>
void inBackground(QObject *context, Work work, Done done, ErrorHandler failed)
{
    using Result = std::invoke_result_t<Work>;
    auto *watcher = new QFutureWatcher<Result>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done, failed] {
        watcher->deleteLater();
        try {
            watcher->waitForFinished();
        } catch (const Error &error) {
            failed(error);
            return;
        } catch (const std::exception &error) {
            failed(Error(QString::fromUtf8(error.what())));
            return;
        }
        if constexpr (std::is_void_v<Result>)
            done();
        else
            done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(&backgroundPool(), std::move(work)));
}

/// A question that is asked again and again, where only the latest answer counts.
class Request
{
public:
    Request() = default;
    ~Request() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(Request)

    /// Stops the work before, and drops its answer. `work` takes a std::stop_token.
    template <typename Work, typename Done>
    void start(Work work, Done done, ErrorHandler failed)
    {
        drop();
        m_isRunning = true;
        const auto isLatest = [this, number = m_number] {
            if (number == m_number)
                m_isRunning = false;
            return number == m_number;
        };
        inBackground(
            &m_context, [work = std::move(work), stop = m_stop.get_token()] { return work(stop); },
            [isLatest, done](const auto &...result) {
                if (isLatest())
                    done(result...);
            },
            [isLatest, failed](const Error &error) {
                if (isLatest())
                    failed(error);
            });
    }

    bool isRunning() const { return m_isRunning; }
    bool wasInterrupted() const { return m_stop.stop_requested(); }
    /// Asks the work to stop. Its answer, most likely an error, still arrives.
    void interrupt() { m_stop.request_stop(); }
    void drop();

private:
    QObject m_context;
    std::stop_source m_stop;
    quint64 m_number = 0;
    bool m_isRunning = false;
};

} // namespace rowcall
