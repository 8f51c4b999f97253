#pragma once

#include <QCoreApplication>
#include <QException>
#include <QString>

namespace rowcall {

/// The translation context of code that is not a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Rowcall)
};

/// A failure with a message for the user. It crosses threads inside a QFuture.
class Error : public QException
{
public:
    /// `position` is the offset of the cause in the text being worked on, or -1.
    explicit Error(QString message, qsizetype position = -1)
        : m_message(std::move(message))
        , m_utf8(m_message.toUtf8())
        , m_position(position)
    {
    }

    const QString &message() const { return m_message; }
    qsizetype position() const { return m_position; }

    /// The same failure, with the place where it happened in front.
    Error within(const QString &place) const { return Error(place + ": " + m_message, m_position); }

    const char *what() const noexcept override { return m_utf8.constData(); }
    void raise() const override { throw *this; }
    Error *clone() const override { return new Error(*this); }

private:
    QString m_message;
    QByteArray m_utf8;
    qsizetype m_position;
};

} // namespace rowcall
