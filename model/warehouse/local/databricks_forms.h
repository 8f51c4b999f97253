#pragma once

#include "model/sql/script.h"

#include <optional>

namespace rowcall {

/// The DuckDB statements that do what `statement` asks: itself, unless it is USE CATALOG, USE SCHEMA,
/// CREATE TABLE … USING DELTA or INSERT OVERWRITE. Several belong in one transaction.
QList<Statement> toDuckStatements(const Statement &statement);

struct CreateCatalog
{
    QString name;
    bool ifNotExists = false;
};

/// Reads CREATE CATALOG, which DuckDB has no statement for.
std::optional<CreateCatalog> readCreateCatalog(const Statement &statement);

} // namespace rowcall
