#pragma once

#include "model/data/error.h"
#include "model/data/value.h"

namespace rowcall {

/// One of PostgreSQL's built-in types.
struct PostgresType
{
    unsigned oid = 0; ///< 0 leaves the type to the server, which then reads the value like a quoted literal.
    QString name;
};

/// The type in which to send a value.
PostgresType postgresTypeOf(const Type &type);
/// Throws for text that PostgreSQL cannot hold. `value` is not NULL.
QByteArray toPostgresText(const Value &value);

/// For a session whose user has set its client_encoding.
Error encodingWasChanged();

/// The type of a result's column, by its OID and modifier. What Rowcall has no type for is text.
Type typeOfPostgresColumn(unsigned oid, int modifier);
std::optional<Value> parsePostgresText(QByteArrayView text, const Type &type);

} // namespace rowcall
