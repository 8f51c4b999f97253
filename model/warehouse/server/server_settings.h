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
        bool isWide = false; ///< Whether it needs a line of the form to itself.
    };

    QString type;
    QString label;
    QList<Setting> settings;
    QString secretLabel;
    /// These are for ServerSettings' functions of the same names, where the kind needs more than their
    /// default.
    QString (*secretLabelOf)(const ServerSettings &) = nullptr;
    QString (*takeInlineSecret)(ServerSettings &) = nullptr;
    QString (*gatherSecret)(ServerSettings &, const QString &typed) = nullptr;
    Dialect (*dialectOf)(const ServerSettings &) = nullptr;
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
    /// For a server that is no warehouse, and so has no "type".
    const ServerKind *ownKind = nullptr;

    /// Null if Rowcall does not know the type.
    const ServerKind *knownKind() const;
    /// Throws instead.
    const ServerKind &kind() const;
    /// Contacts nobody. Standard for a type that Rowcall does not know.
    Dialect dialect() const;
    /// Empty if the setting is missing.
    QString text(const QString &key) const;
    /// Throws, naming the setting, if one is missing or wrong.
    void check() const;

    /// What to ask the user for.
    QString secretLabel() const;
    /// Removes the secret, if it was written into a setting, and gives it.
    QString takeInlineSecret();
    /// For settings that are to be saved: removes all that looks secret, and gives the secret to keep. What
    /// the user has `typed` for it comes first.
    QString gatherSecret(const QString &typed);
    /// Throws if a setting seems to hold a secret, as a pasted URL may.
    void refuseSecrets() const;
    /// The type and settings on one line, without a secret. Secrets are filed under it, so that one is never
    /// sent to another server than the one that it was given for.
    QString address() const;
    /// The same for people to read, also for a type that Rowcall does not know.
    QString summary() const;

    bool operator==(const ServerSettings &) const = default;
};

/// Whether a text such as "name=value" or a URL seems to hold a password, a token or a key.
bool looksLikeSecret(const QString &text);

} // namespace rowcall
