"""A Spark DataFrame's rows as the JSON that model/warehouse/spark/spark_values.cpp reads."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from .channel import Message
from .values import blob_text

# The client has no Python value for these, or none that reads well.
SHOWN_AS_TEXT = ("interval", "variant")
MAX_ROWS = 10_000_000


def encode_cell(value: Any, kind: Any) -> object:
    """A nested value is a list of its parts. `kind` is its type as Spark writes that in JSON."""
    if value is None or isinstance(value, (bool, int, str)):
        return value
    nesting = kind["type"] if isinstance(kind, dict) else None
    if nesting == "array":
        return [encode_cell(item, kind["elementType"]) for item in value]
    if nesting == "map":
        pairs = value.items() if isinstance(value, dict) else value
        return [[encode_cell(key, kind["keyType"]), encode_cell(item, kind["valueType"])] for key, item in pairs]
    if nesting == "struct":
        parts = value.values() if isinstance(value, dict) else value
        return [encode_cell(part, field["type"]) for part, field in zip(parts, kind["fields"])]
    if isinstance(value, (bytes, bytearray)):
        return blob_text(value)
    if isinstance(value, Decimal):
        return format(value, "f")
    if kind == "timestamp":
        # Without a zone it is on this process's clock.
        value = value.astimezone(datetime.timezone.utc)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


class SparkRows:
    def __init__(self, frame: Any) -> None:
        self._schema = frame.schema.jsonValue()
        fields = self._schema["fields"]
        as_text = [isinstance(field["type"], str) and field["type"].startswith(SHOWN_AS_TEXT) for field in fields]
        # Names may repeat, and Arrow's rows go by name.
        if any(as_text) or len({field["name"] for field in fields}) < len(fields):
            frame = frame.toDF(*(f"c{position}" for position in range(len(fields))))
            frame = frame.selectExpr(
                *(f"CAST({name} AS string) AS {name}" if cast else name for name, cast in zip(frame.columns, as_text))
            )
        self._frame = frame
        self._unread: Iterator[Any] | None = None

    def _table(self, rows: Any) -> Message:
        return {"schema": self._schema, "rows": [encode_cell(row, self._schema) for row in rows]}

    def take(self, count: int) -> Message:
        """The next rows. PySpark gives their times in this process's zone, which therefore has to be UTC."""
        if self._unread is None:
            self._unread = self._frame.toLocalIterator() if self._schema["fields"] else iter(())
        return self._table(islice(self._unread, count))

    def take_all(self) -> Message:
        """In any time zone. One row past a task's limit is enough for Rowcall to refuse them."""
        return self._table(self._frame.limit(MAX_ROWS + 1).toArrow().to_pylist() if self._schema["fields"] else [])
