#pragma once

#include "model/mail/mail_address.h"
#include "model/warehouse/server/server_settings.h"

namespace rowcall {

/// The member "mail" of rowcall.json.
struct MailSettings
{
    static constexpr auto key = "mail";

    JsonObject json;

    /// The settings as Secrets and the user's prompts know a server.
    ServerSettings server() const;
    /// Throws, naming the setting, if one is missing or wrong, or a password would travel unencrypted.
    void check() const;

    QString text(const QString &name) const { return server().text(name); }
    /// "tls", "starttls" or "none".
    QString security() const;
    /// The usual one for its security, unless another is set.
    int port() const;
    MailAddress sender() const;
};

} // namespace rowcall
