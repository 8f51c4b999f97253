#pragma once

#include <QSqlDatabase>
#include <QSqlDriver>
#include <QVariant>

#include <memory>
#include <stop_token>

namespace rowcall {

/// A Qt Sql connection that belongs to no thread. Qt only opens and closes it: its drivers cannot cancel and
/// round values, so statements run on the native handle.
class QtDatabase final : public QSqlDatabase
{
public:
    /// `package` is the Debian package that has the driver. Throws if that is missing.
    QtDatabase(const QString &driverName, const QString &package);

    /// Throws if it cannot be opened.
    void openOnThisThread();
    /// The same on another thread, so that `stop` can end the wait.
    static void open(const std::shared_ptr<QtDatabase> &database, const std::stop_token &stop);

    template <typename Handle>
    Handle handle() const
    {
        return *static_cast<const Handle *>(driver()->handle().constData());
    }
};

} // namespace rowcall
