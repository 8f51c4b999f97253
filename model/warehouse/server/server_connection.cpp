#include "model/warehouse/server/server_connection.h"

#include "model/data/error_codes.h"

#include <QRegularExpression>

namespace rowcall {

ServerError::ServerError(QString message, QString state, qsizetype position)
    : ErrorOf(std::move(message),
              ErrorDetails{state.startsWith("23") ? ErrorCode::Constraint : ErrorCode::None,
                           {.position = position}})
    , m_state(std::move(state))
{
}

RenderedSql ServerStatement::render(const std::function<QString(size_t)> &spell) const
{
    size_t next = 0;
    return {statement, [&](qsizetype) { return spell(next++); }, Dialect::Standard};
}

Error connectionLost(const QString &cause)
{
    return Error((Tr::tr("The connection to the server was lost.") + ' ' + cause.simplified()).trimmed());
}

ServerError connectionRefused(const QString &cause)
{
    // Qt Sql hands on no SQLSTATE for a failed login.
    static const QRegularExpression denial("password|authenticat|login failed|access denied|28P01|28000",
                                           QRegularExpression::CaseInsensitiveOption);
    return {cause.trimmed().remove('\t'), denial.match(cause).hasMatch() ? ServerError::accessDenied : ""};
}

} // namespace rowcall
