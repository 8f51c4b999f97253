"""What a Spark session can see of catalogs, schemas, tables and columns."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from .channel import Message

# Spark has to be asked for each table's columns by itself.
MAX_DESCRIBED_TABLES = 200
PARALLEL_QUESTIONS = 4

Item = TypeVar("Item")


def quoted(*parts: str) -> str:
    return ".".join("`" + part.replace("`", "``") + "`" for part in parts)


def if_allowed(ask: Callable[[], list[Item]]) -> list[Item]:
    """One catalog or table that cannot be read must not hide the others."""
    from pyspark.errors import PySparkException

    try:
        return ask()
    except PySparkException as error:
        if "StatusCode." in str(error) or "OPERATION_CANCELED" in str(error):
            raise
        return []


def columns_of(spark: Any, name: str) -> list[Message]:
    fields = if_allowed(lambda: list(spark.table(name).schema.fields))
    return [{"name": field.name, "type": field.dataType.simpleString()} for field in fields]


def list_tables(spark: Any, catalog: str, schema: str) -> list[Message]:
    rows = if_allowed(lambda: list(spark.sql(f"SHOW TABLES IN {quoted(catalog, schema)}").collect()))
    names = [row.tableName for row in rows if not row.isTemporary]
    return [{"catalog": catalog, "schema": schema, "table": name} for name in names or [""]]


def list_schemas(spark: Any, catalog: str) -> list[str]:
    return if_allowed(lambda: [row[0].strip("`") for row in spark.sql(f"SHOW SCHEMAS IN {quoted(catalog)}").collect()])


def find_table(spark: Any, name: str) -> list[Message]:
    tables = if_allowed(lambda: [spark.catalog.getTable(name)])
    return [{"catalog": table.catalog, "schema": ".".join(table.namespace), "table": table.name} for table in tables]


def read_catalog(spark: Any, name: str) -> Message:
    """With a `name`, only that table."""
    with ThreadPoolExecutor(PARALLEL_QUESTIONS) as pool:
        if name:
            entries = find_table(spark, name)
        else:
            catalogs = [catalog.name for catalog in spark.catalog.listCatalogs()]
            schemas = [(catalog, schema) for catalog in catalogs for schema in list_schemas(spark, catalog)]
            entries = [entry for found in pool.map(lambda pair: list_tables(spark, *pair), schemas) for entry in found]
        tables = [entry for entry in entries if entry["table"]][:MAX_DESCRIBED_TABLES]
        names = [quoted(table["catalog"], table["schema"], table["table"]) for table in tables]
        for table, columns in zip(tables, pool.map(lambda full_name: columns_of(spark, full_name), names)):
            table["columns"] = columns
    return {"catalog": spark.catalog.currentCatalog(), "schema": spark.catalog.currentDatabase(), "entries": entries}
