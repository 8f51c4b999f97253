#include "model/warehouse/column_types.h"

namespace rowcall {

namespace {

struct ServerTypeNames
{
    const char *text;
    const char *boolean;
    const char *real;
    const char *blob;
    const char *time;
    const char *timestamp;
    const char *instant;
};

ServerTypeNames typeNamesOn(Dialect dialect)
{
    switch (dialect) {
    case Dialect::Standard:
        return {"text", "boolean", "double precision", "bytea", "time", "timestamp", "timestamptz"};
    case Dialect::MySql:
        return {"longtext", "bit(1)", "double", "longblob", "time(6)", "datetime(6)", "timestamp(6) NULL"};
    case Dialect::Sqlite:
        return {"text", "boolean", "double", "blob", "time", "timestamp", "timestamp"};
    case Dialect::TransactSql:
        return {"nvarchar(max)",    "bit", "float", "varbinary(max)", "time(6)", "datetime2(6)",
                "datetimeoffset(6)"};
    default:
        return {"varchar(4000)", "boolean",      "double precision",           "blob",
                "time(6)",       "timestamp(6)", "timestamp(6) with time zone"};
    }
}

} // namespace

QString declaredTypeOn(Dialect dialect, const Type &type)
{
    if (dialect == Dialect::DuckDb)
        return type.sqlName();
    const ServerTypeNames names = typeNamesOn(dialect);
    const auto decimal = [](int digits, int scale) {
        return QString("decimal(%1,%2)").arg(digits).arg(scale);
    };
    switch (type.kind()) {
    case Kind::Boolean:
        return names.boolean;
    case Kind::Integer:
    case Kind::Unsigned:
        return type.width() < 64 || type == Type(Kind::Integer, 64) ? "bigint" : decimal(Type::maxDigits, 0);
    case Kind::Decimal:
        return decimal(type.width(), type.scale());
    case Kind::Real:
        return names.real;
    case Kind::Blob:
        return names.blob;
    case Kind::Date:
        return "date";
    case Kind::Time:
        return names.time;
    case Kind::Timestamp:
    case Kind::TimestampNs:
        return names.timestamp;
    case Kind::TimestampTz:
        return names.instant;
    default:
        return names.text;
    }
}

} // namespace rowcall
