#pragma once

#include "model/warehouse/catalog.h"
#include "model/warehouse/sql_analyzer.h"
#include "model/warehouse/table_changes.h"
#include "model/warehouse/task_session.h"

#include <QMap>
#include <QTimeZone>

namespace rowcall {

/// A place where SQL runs. Safe to use from any thread, and outlives its sessions.
class Warehouse
{
public:
    virtual ~Warehouse() = default;

    virtual std::unique_ptr<Session> openSession() = 0;
    virtual std::unique_ptr<TaskSession> openTaskSession() = 0;
    virtual std::unique_ptr<SqlAnalyzer> openAnalyzer() = 0;
    virtual Dialect dialect() const = 0;
    /// The zone of its sessions.
    virtual QTimeZone timeZone() const = 0;
    virtual NameStyle nameStyle(const std::stop_token & /*stop*/) { return {}; }
    virtual Catalog catalog(const std::stop_token &stop) = 0;
    /// The table or view that a name of one to three parts means in a new session.
    virtual std::optional<CatalogEntry> findTable(const QStringList &name, const std::stop_token &stop)
    {
        return catalog(stop).find(name);
    }

    /// Hears what its sessions have written. It has to be set before one is opened.
    void setChangeListener(ChangeListener listener) { m_changeListener = std::move(listener); }
    const ChangeListener &changeListener() const { return m_changeListener; }

private:
    ChangeListener m_changeListener;
};

/// A workspace's warehouses by id.
class Warehouses
{
public:
    virtual ~Warehouses() = default;

    /// By the warehouses' ids.
    virtual QMap<QString, Dialect> dialects() const = 0;
    /// Throws if there is no such warehouse.
    virtual Warehouse &warehouse(const QString &id) = 0;
};

} // namespace rowcall
