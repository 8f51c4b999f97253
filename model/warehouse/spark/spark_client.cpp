#include "model/warehouse/spark/spark_client.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/python/interpreter.h"

namespace rowcall {
namespace {

constexpr std::chrono::seconds sparkPartingTime(2);
constexpr qsizetype keptPrintedBytes = 500;

} // namespace

SparkClient::SparkClient()
    : m_process(pythonInterpreter(), "spark_service", {})
    , m_listener([this](const std::stop_token &stop) { listen(stop); })
{
}

SparkClient::~SparkClient()
{
    ask("quit", {});
    m_ended.get_future().wait_for(sparkPartingTime);
}

bool SparkClient::isRunning() const
{
    const std::lock_guard lock(m_mutex);
    return !m_failure;
}

std::future<JsonObject> SparkClient::ask(const QString &op, const QString &session, NamedValues members)
{
    std::promise<JsonObject> promise;
    std::future<JsonObject> answer = promise.get_future();
    {
        const std::lock_guard lock(m_mutex);
        if (m_failure) {
            promise.set_value(*m_failure);
            return answer;
        }
        m_waiting.emplace(++m_lastId, std::move(promise));
        members.emplace_back("id", Value::integer(m_lastId));
    }
    members.emplace_back("op", Value::text(op));
    members.emplace_back("session", Value::text(session));
    const std::lock_guard lock(m_sending);
    m_process.send(toJson(Value::record(std::move(members))), {});
    return answer;
}

void SparkClient::listen(const std::stop_token &stop)
{
    QByteArray printed;
    const auto keepEnd = [&printed](QByteArrayView bytes) {
        printed = printed.append(bytes).right(keptPrintedBytes);
    };
    QString cause;
    try {
        while (const std::optional<QByteArray> line = m_process.receive(keepEnd, stop)) {
            if (line->isEmpty())
                continue;
            const JsonObject answer(parseJson(*line));
            const std::lock_guard lock(m_mutex);
            if (auto waiting = m_waiting.extract(answer.integer("id")))
                waiting.mapped().set_value(answer);
        }
        cause = QString::fromUtf8(printed);
    } catch (const Error &error) {
        cause = error.message();
    }
    const std::lock_guard lock(m_mutex);
    m_failure.emplace();
    m_failure->setText("error", Tr::tr("The Python that talks to Spark (%1) has ended. %2")
                                    .arg(pythonInterpreter(), cause)
                                    .trimmed());
    m_failure->set("is_lost", Value::boolean(true));
    for (auto &[id, promise] : std::exchange(m_waiting, {}))
        promise.set_value(*m_failure);
    m_ended.set_value();
}

} // namespace rowcall
