#include "model/data/error.h"

#include <memory>

namespace rowcall {

QString ErrorPlace::text() const
{
    const QString lineText = QString::number(line);
    const QString cellText = QString::number(cell);
    if (file.isEmpty())
        return line > 0 ? Tr::tr("Line %1").arg(lineText) : QString();
    if (cell > 0) {
        return line > 0 ? Tr::tr("%1, cell %2, line %3").arg(file, cellText, lineText)
                        : Tr::tr("%1, cell %2").arg(file, cellText);
    }
    return line > 0 ? Tr::tr("%1, line %2").arg(file, lineText) : file;
}

Error::Error(QString message, qsizetype position)
    : Error(std::move(message), ErrorDetails{.place = {.position = position}})
{
}

Error::Error(QString message, ErrorCode code, Remedy remedy)
    : Error(std::move(message), ErrorDetails{.code = code, .remedy = remedy})
{
}

Error::Error(QString message, Remedy remedy)
    : Error(std::move(message), ErrorDetails{.remedy = remedy})
{
}

Error::Error(QString message, ErrorDetails details)
    : m_message(std::move(message))
    , m_utf8(m_message.toUtf8())
    , m_details(std::move(details))
{
}

Error Error::within(const QString &context) const
{
    return {context.isEmpty() ? m_message : context + ": " + m_message, m_details};
}

Error Error::at(const ErrorPlace &place) const
{
    Error placed = within(place.text());
    placed.m_details.place = place;
    return placed;
}

Error Error::atPosition(qsizetype position) const
{
    Error moved = *this;
    moved.m_details.place.position = position;
    return moved;
}

void Error::raiseWithin(const QString &context) const
{
    raiseAs(within(context));
}

void Error::raiseAt(const ErrorPlace &place) const
{
    raiseAs(at(place));
}

void Error::raiseAtPosition(qsizetype position) const
{
    raiseAs(atPosition(position));
}

void Error::raiseAs(const Error &changed) const
{
    const std::unique_ptr<Error> copy(clone());
    *copy = changed;
    copy->raise();
    Q_UNREACHABLE();
}

} // namespace rowcall
