#include "model/warehouse/server/abandonable_connection.h"

#include "model/warehouse/server/waiting.h"

#include <QThreadPool>

namespace rowcall {
namespace {

QThreadPool &blockingPool()
{
    // Never destroyed, since that would wait for the abandoned calls.
    static QThreadPool *const pool = [] {
        auto *threads = new QThreadPool;
        threads->setMaxThreadCount(std::numeric_limits<int>::max());
        return threads;
    }();
    return *pool;
}

class AbandonableConnection final : public ServerConnection
{
public:
    explicit AbandonableConnection(std::shared_ptr<ServerConnection> inner)
        : m_traits(inner->traits())
        , m_inner(std::move(inner))
    {
    }

    Traits traits() const override { return m_traits; }
    bool isOpen() const override { return m_inner && m_inner->isOpen(); }
    bool isInTransaction() const override { return m_inner && m_inner->isInTransaction(); }

    void forgetPlans() override
    {
        m_lastAsked.clear();
        if (m_inner)
            m_inner->forgetPlans();
    }

    bool renew(bool hasState, const std::stop_token &stop) override
    {
        m_lastAsked.clear();
        try {
            return call(QDeadlineTimer(connectTimeout), stop, &ServerConnection::renew, hasState, stop);
        } catch (const Error &) {
            return false;
        }
    }

    void rollBack() override
    {
        try {
            call(QDeadlineTimer(connectTimeout), {}, &ServerConnection::rollBack);
        } catch (const Error &) {
            m_inner.reset();
        }
    }

    SqlResult start(const ServerStatement &statement, const Extent &extent,
                    const std::stop_token &stop) override
    {
        return untilStopped(stop, &ServerConnection::start, statement, extent);
    }

    SqlResult fetch(qsizetype rows, const std::stop_token &stop) override
    {
        return untilStopped(stop, &ServerConnection::fetch, rows);
    }

    QList<Type> typesOfMarkers(const ServerStatement &statement, const QList<size_t> &asked,
                               const std::stop_token &stop) override
    {
        return untilStopped(stop, &ServerConnection::typesOfMarkers, statement, asked);
    }

    bool hasHiddenEffects(const Statement &statement, const std::stop_token &stop) override
    {
        // A loop asks this for every row, and a trip to another thread takes as long as a quick query.
        if (!std::ranges::equal(statement.tokens, m_lastAsked, {}, &Token::text, &Token::text)) {
            m_hasHiddenEffects = untilStopped(stop, &ServerConnection::hasHiddenEffects, statement);
            m_lastAsked = statement.tokens;
        }
        return m_hasHiddenEffects;
    }

    void begin(Access access, const std::stop_token &stop) override
    {
        untilStopped(stop, &ServerConnection::begin, access);
    }
    void commit(const std::stop_token &stop) override { untilStopped(stop, &ServerConnection::commit); }

    Catalog catalog(const QStringList &name, const std::stop_token &stop) override
    {
        return untilStopped(stop, &ServerConnection::catalog, name);
    }

private:
    template <typename Result, typename... Parameters, typename... Arguments>
    Result untilStopped(const std::stop_token &stop, Result (ServerConnection::*method)(Parameters...),
                        const Arguments &...arguments)
    {
        return call(QDeadlineTimer::Forever, stop, method, arguments..., stop);
    }

    template <typename Result, typename... Parameters, typename... Arguments>
    Result call(QDeadlineTimer patience, const std::stop_token &stop,
                Result (ServerConnection::*method)(Parameters...), const Arguments &...arguments)
    {
        if (!m_inner)
            throw connectionLost({});
        const auto task =
            std::make_shared<std::packaged_task<Result()>>(std::bind_front(method, m_inner, arguments...));
        std::future<Result> answer = task->get_future();
        blockingPool().start([task] { (*task)(); });
        while (answer.wait_for(waitStep) != std::future_status::ready) {
            if (stop.stop_requested())
                patience = std::min(patience, QDeadlineTimer(stopPatience));
            if (patience.hasExpired()) {
                m_inner.reset();
                throw connectionLost(Tr::tr("The server does not answer."));
            }
        }
        return answer.get();
    }

    Traits m_traits;
    std::shared_ptr<ServerConnection> m_inner;
    Tokens m_lastAsked;
    bool m_hasHiddenEffects = false;
};

} // namespace

std::unique_ptr<ServerConnection> abandonable(std::shared_ptr<ServerConnection> connection)
{
    return std::make_unique<AbandonableConnection>(std::move(connection));
}

} // namespace rowcall
