#include "views/support/background.h"

namespace rowcall {

QThreadPool &backgroundPool()
{
    // These threads mostly wait, and a slow query must not hold up a quick one.
    constexpr int threads = 32;
    static QThreadPool pool;
    pool.setMaxThreadCount(threads);
    return pool;
}

void Request::drop()
{
    std::exchange(m_stop, {}).request_stop();
    ++m_number;
    m_isRunning = false;
}

} // namespace rowcall
