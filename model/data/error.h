#pragma once

#include <QCoreApplication>
#include <QException>
#include <QString>

namespace rowcall {

/// Translates the text of code that is not a QObject, and all plurals.
struct Tr
{
    static QString tr(const char *text, const char *disambiguation = nullptr);
    /// For "%Ln row(s)". Unlike QObject::tr(), it takes 64 bits and groups digits the same in every locale.
    /// The English forms are in resources/translations/rowcall_en.ts.
    static QString tr(const char *text, const char *disambiguation, qint64 count);
};

// Both are listed in error_codes.h, so that a new one does not rebuild everything. Zero means none.
enum class ErrorCode : quint8;
enum class Remedy : quint8;

/// Where the cause of an error is. Cells, lines and columns count from 1, and 0 means unknown.
struct ErrorPlace
{
    QString file;
    int cell = 0;
    qint64 line = 0;
    int column = 0;
    /// The offset in the text that was being worked on, or -1.
    qsizetype position = -1;

    /// "queries/a.sql, line 3", or nothing.
    QString text() const;

    bool operator==(const ErrorPlace &) const = default;
};

/// What code can know of an error without reading its message.
struct ErrorDetails
{
    ErrorCode code{};
    ErrorPlace place;
    Remedy remedy{};

    bool operator==(const ErrorDetails &) const = default;
};

/// A failure with a message for the user. It crosses threads inside a QFuture.
/// The message names no option and no menu: the window and the command line each add words for the remedy.
class Error : public QException
{
public:
    explicit Error(QString message, qsizetype position = -1);
    Error(QString message, ErrorCode code, Remedy remedy = {});
    Error(QString message, Remedy remedy);
    /// `message` is complete: the place is not put in front of it.
    Error(QString message, ErrorDetails details);

    const QString &message() const { return m_message; }
    const ErrorDetails &details() const { return m_details; }
    ErrorCode code() const { return m_details.code; }
    const ErrorPlace &place() const { return m_details.place; }
    Remedy remedy() const { return m_details.remedy; }
    qsizetype position() const { return m_details.place.position; }

    /// A copy with "context: " in front of the message.
    Error within(const QString &context) const;
    /// A copy that has this place, and names it in front of the message.
    Error at(const ErrorPlace &place) const;
    /// A copy with another position, for a text that is part of a larger one.
    Error atPosition(qsizetype position) const;

    // These throw such a copy with the class that the error has, which `throw` cannot.
    [[noreturn]] void raiseWithin(const QString &context) const;
    [[noreturn]] void raiseAt(const ErrorPlace &place) const;
    [[noreturn]] void raiseAtPosition(qsizetype position) const;

    const char *what() const noexcept override { return m_utf8.constData(); }
    void raise() const override { throw *this; }
    Error *clone() const override { return new Error(*this); }

private:
    [[noreturn]] void raiseAs(const Error &changed) const;

    QString m_message;
    QByteArray m_utf8;
    ErrorDetails m_details;
};

/// The base of an error class that callers catch by type: `class Busy : public ErrorOf<Busy>`.
template <typename Derived>
class ErrorOf : public Error // NOLINT(bugprone-crtp-constructor-accessibility): it inherits them.
{
public:
    using Error::Error;

    void raise() const override { throw static_cast<const Derived &>(*this); }
    Error *clone() const override { return new Derived(static_cast<const Derived &>(*this)); }
};

} // namespace rowcall
