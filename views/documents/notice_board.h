#pragma once

#include "views/support/background.h"
#include "views/support/error_text.h"

namespace rowcall {

/// Carries messages that have no better place to the window's banner and status bar.
class NoticeBoard final : public QObject
{
    Q_OBJECT

public:
    void inform(const QString &message) { emit informed(message); }
    /// An empty message withdraws the last one.
    void fail(const QString &message) { emit failed(message); }
    ErrorHandler reporter()
    {
        return [this](const Error &error) { fail(windowText(error)); };
    }

signals:
    void informed(const QString &message);
    void failed(const QString &message);
};

} // namespace rowcall
