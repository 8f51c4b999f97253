#pragma once

#include "model/warehouse/server/secrets.h"
#include "model/warehouse/write_gate.h"

#include <atomic>

namespace rowcall {

/// A warehouse on a server. Nothing is contacted until a session needs it.
class ServerWarehouse final : public Warehouse
{
public:
    /// Throws if the settings are incomplete.
    ServerWarehouse(ServerSettings settings, Secrets &secrets);

    const ServerSettings &settings() const { return m_settings; }

    std::unique_ptr<Session> openSession() override;
    std::unique_ptr<TaskSession> openTaskSession() override;
    std::unique_ptr<SqlAnalyzer> openAnalyzer() override;
    Dialect dialect() const override { return m_settings.dialect(); }
    QTimeZone timeZone() const override { return m_settings.timeZone; }
    NameStyle nameStyle(const std::stop_token &stop) override;
    Catalog catalog(const std::stop_token &stop) override { return readCatalog({}, stop); }
    std::optional<CatalogEntry> findTable(const QStringList &name, const std::stop_token &stop) override;

    /// An idle connection, or else a new one. Throws, naming the warehouse, if there can be none.
    std::unique_ptr<ServerConnection> connect(const std::stop_token &stop);
    /// Keeps a connection without session state for the next session.
    void keep(std::unique_ptr<ServerConnection> connection);
    /// Closes the idle connections and keeps no more, because the settings have been replaced.
    void retire();
    bool isRetired() const { return m_isRetired; }

    WriteGate &writeGate() { return m_writeGate; }
    /// Counts the attempts that may have written, for sessions that would not notice.
    std::atomic<quint64> &writeCount() { return m_writeCount; }

private:
    std::unique_ptr<ServerConnection> takeIdle();
    std::unique_ptr<ServerConnection> connectAnew(const std::stop_token &stop);
    Catalog readCatalog(const QStringList &name, const std::stop_token &stop);

    ServerSettings m_settings;
    Secrets &m_secrets;
    ServerKind::Connector m_connector;
    WriteGate m_writeGate;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<ServerConnection>> m_idle;
    std::atomic<bool> m_isRetired = false;
    std::atomic<quint64> m_writeCount = 0;
};

/// Connects with `secret`, or if that is empty with the one that is known, and asks nobody. Throws if that
/// fails.
void testConnection(const ServerSettings &settings, const QString &secret, Secrets &secrets,
                    const std::stop_token &stop);

} // namespace rowcall
