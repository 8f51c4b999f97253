#pragma once

#include "model/data/json_object.h"
#include "model/data/time_zone.h"
#include "model/warehouse/server/server_connection.h"

namespace rowcall {

struct ServerSettings;

/// A type of outside warehouse: what it is called, what it has to be told, and how it is reached.
struct ServerKind
{
    using Connector = std::function<std::unique_ptr<ServerConnection>(
        const ServerSettings &, const QString &secret, const std::stop_token &)>;

    struct Setting
    {
        QString key;
        QString label;
        QString example;
        bool isRequired = true;
        QStringList choices;
    };

    QString type;
    QString label;
    QList<Setting> settings;
    QString secretLabel;
    /// Finds a secret that was written into a setting, in its group "secret".
    QString inlineSecret;
    Dialect dialect = Dialect::Standard;
    bool pipelines = false;    ///< Whether its connections have runTogether().
    bool rollsBackAll = false; ///< Whether a rollback is sure to undo every statement.
    /// A warehouse keeps one connector for all its connections.
    Connector (*makeConnector)() = nullptr;

    static const QList<ServerKind> &all();
};

/// An outside warehouse as rowcall.json describes it.
struct ServerSettings
{
    static constexpr auto variableKey = "password_env";

    QString id;
    JsonObject json;
    /// Of its sessions. It is the workspace's, and not among the members of `json`.
    QTimeZone timeZone = sessionTimeZone();

    /// Null if Rowcall does not know the type.
    const ServerKind *knownKind() const;
    /// Throws instead.
    const ServerKind &kind() const;
    Dialect dialect() const { return kind().dialect; }
    /// Empty if the setting is missing.
    QString text(const QString &key) const;
    /// Throws, naming the setting, if one is missing or wrong.
    void check() const;

    /// Removes a secret that was written into a setting, and gives it.
    QString takeInlineSecret();
    /// Throws if a setting seems to hold a secret, as a pasted URL may.
    void refuseSecrets() const;
    /// The type and settings on one line, without a secret. Secrets are filed under it, so that one is never
    /// sent to another server than the one that it was given for.
    QString address() const;
    /// The same for people to read, also for a type that Rowcall does not know.
    QString summary() const;

    bool operator==(const ServerSettings &) const = default;
};

} // namespace rowcall
