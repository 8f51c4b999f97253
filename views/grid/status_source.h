#pragma once

#include "model/history/records.h"

#include <QObject>

namespace rowcall {

/// Tells a table's grid how each row did in the last run.
class StatusSource : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Nothing if the run had no such row, or if that is not known yet.
    virtual std::optional<Status> statusOf(const QStringList &columns, const TextRow &row) = 0;
    /// What to say of a row that has no status.
    virtual QString absenceText() const = 0;

signals:
    void changed();
};

} // namespace rowcall
