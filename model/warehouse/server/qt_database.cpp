#include "model/warehouse/server/qt_database.h"

#include "model/data/size_limits.h"
#include "model/warehouse/server/server_connection.h"
#include "model/warehouse/server/waiting.h"

#include <QSqlError>
#include <QThreadPool>

namespace rowcall {
namespace {

QThreadPool &openingPool()
{
    static QThreadPool pool;
    [[maybe_unused]] static const bool isSetUp = [] {
        pool.setMaxThreadCount(2 * limits::concurrency);
        // Qt unloads the drivers after this.
        qAddPostRoutine([] { pool.waitForDone(); });
        return true;
    }();
    return pool;
}

QString installedDriver(const QString &driverName, const QString &package)
{
    // If two threads make the first call to Qt Sql together, it registers its clean-up twice, and the process
    // never ends.
    static const QStringList installed = QSqlDatabase::drivers();
    if (!installed.contains(driverName))
        throw Error(Tr::tr("Qt's driver %1 is not installed. On Debian: sudo apt install %2")
                        .arg(driverName, package));
    return driverName;
}

} // namespace

QtDatabase::QtDatabase(const QString &driverName, const QString &package)
    : QSqlDatabase(installedDriver(driverName, package))
{
    driver()->moveToThread(nullptr);
}

void QtDatabase::openOnThisThread()
{
    if (!QSqlDatabase::open())
        throw connectionRefused(lastError().databaseText());
}

void QtDatabase::open(const std::shared_ptr<QtDatabase> &database, const std::stop_token &stop)
{
    const auto task = std::make_shared<std::packaged_task<void(QtDatabase &)>>(&QtDatabase::openOnThisThread);
    std::future<void> opened = task->get_future();
    openingPool().start([task, database] { (*task)(*database); });
    waitFor(opened, stop, QDeadlineTimer(openingTimeout));
}

} // namespace rowcall
