#pragma once

#include "model/data/json_object.h"
#include "model/python/python_process.h"

#include <future>
#include <map>
#include <thread>

namespace rowcall {

/// The Python process that holds all of a warehouse's Spark sessions, with the official client. It runs
/// resources/python/rowcall_runtime/spark_service.py. Safe to use from any thread.
class SparkClient
{
public:
    SparkClient();
    /// Waits a moment for the process to end its sessions.
    ~SparkClient();
    Q_DISABLE_COPY_MOVE(SparkClient)

    bool isRunning() const;
    /// The answer comes in the future, and has an "error" if the request has failed.
    std::future<JsonObject> ask(const QString &op, const QString &session, NamedValues members = {});

private:
    void listen(const std::stop_token &stop);

    PythonProcess m_process;
    std::mutex m_sending;
    mutable std::mutex m_mutex;
    std::map<qint64, std::promise<JsonObject>> m_waiting;
    qint64 m_lastId = 0;
    std::optional<JsonObject> m_failure;
    std::promise<void> m_ended;
    std::jthread m_listener;
};

} // namespace rowcall
