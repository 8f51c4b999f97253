#pragma once

#include "model/job/validation.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

class RunLedger;
class Secrets;
struct MailSettings;

/// What running a job needs from its workspace. Safe to use from any thread.
class Environment : public Warehouses
{
public:
    virtual bool hasJob(const QString &key) const = 0;
    /// Throws, naming the file, if there is no such job or it cannot be read.
    virtual Job loadJob(const QString &key) const = 0;
    /// `path` is relative to the workspace.
    virtual QString readText(const QString &path) const = 0;
    /// `path`, or if only that exists, `path` with a notebook's suffix: Databricks names notebooks without
    /// one.
    virtual QString codeFileOf(const QString &path) const = 0;

    /// As they are in the file now, and not checked.
    virtual MailSettings mailSettings() const = 0;
    virtual Secrets &secrets() = 0;
    /// The environment variables that servers take their secrets from.
    virtual QStringList secretVariables() const = 0;

    virtual RunLedger &ledger() = 0;

    /// `unsavedFiles` are taken in place of those on disk.
    JobSnapshot snapshot(const QString &key, const Job &job,
                         const QHash<QString, QString> &unsavedFiles = {}) const;
};

} // namespace rowcall
