"""Python values to and from the JSON that model/python/python_values.cpp speaks."""

from __future__ import annotations

import datetime
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

ESCAPED_BYTE = re.compile(rb"\\x([0-9A-F]{2})")
BEYOND_MICROSECONDS = re.compile(r"(\.\d{6})\d+")

Decoder = Callable[[Any], object]


class Row(tuple[Any, ...]):
    """A tuple whose values can also be had by column name, as in PySpark."""

    __fields__: list[str]

    @classmethod
    def of(cls, names: list[str], values: Iterable[object]) -> Row:
        row = cls(values)
        row.__fields__ = names
        return row

    def asDict(self) -> dict[str, Any]:
        return dict(zip(self.__fields__, self))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in self.__fields__:
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, key: Any) -> Any:
        return self.asDict()[key] if isinstance(key, str) else super().__getitem__(key)

    def __repr__(self) -> str:
        return "Row(" + ", ".join(f"{name}={value!r}" for name, value in self.asDict().items()) + ")"


def is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def blob_text(value: bytes | bytearray) -> str:
    return "".join(chr(byte) if 32 <= byte < 127 and byte != 92 else f"\\x{byte:02X}" for byte in value)


def encode(value: Any) -> object:
    if is_missing(value):
        return None
    if type(value).__module__ == "numpy":
        return encode((value.astype("datetime64[us]") if value.dtype.kind == "M" else value).tolist())
    if isinstance(value, (bool, str)) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if isinstance(value, float):
        return {"$": "float", "v": repr(value)}
    if isinstance(value, (int, Decimal)):
        return {"$": "number", "v": str(value)}
    if isinstance(value, datetime.datetime):
        kind = "timestamp" if value.tzinfo is None else "timestamptz"
        return {"$": kind, "v": datetime.datetime.isoformat(value)}
    if isinstance(value, (datetime.date, datetime.time)):
        return {"$": "date" if isinstance(value, datetime.date) else "time", "v": value.isoformat()}
    if isinstance(value, (bytes, bytearray)):
        return {"$": "blob", "v": blob_text(value)}
    if isinstance(value, (Row, Mapping)):
        members = value.asDict() if isinstance(value, Row) else value
        return {"$": "struct", "v": [[str(name), encode(part)] for name, part in members.items()]}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [encode(item) for item in value]
    return str(value)


def encode_column(values: list[Any]) -> list[object]:
    """Whole numbers among floats become floats, so that the column has one type."""
    if any(isinstance(value, float) for value in values):
        values = [float(value) if type(value) is int and float(value) == value else value for value in values]
    return [encode(value) for value in values]


def columns_of_pandas(frame: Any) -> tuple[list[str], list[list[object]]]:
    columns = []
    for position in range(frame.shape[1]):
        series = frame.iloc[:, position]
        columns.append([None if missing else value for value, missing in zip(series.tolist(), series.isna())])
    return [str(name) for name in frame.columns], columns


def decode_timestamp(text: str) -> datetime.datetime:
    return datetime.datetime.fromisoformat(BEYOND_MICROSECONDS.sub(r"\1", text).replace("Z", "+00:00"))


def decode_blob(text: str) -> bytes:
    return ESCAPED_BYTE.sub(lambda match: bytes([int(match[1], 16)]), text.encode())


def or_text(decode: Decoder) -> Decoder:
    """Python has no infinite dates, none outside the years 1 to 9999, and no time 24:00."""

    def decoded(text: str) -> object:
        try:
            return decode(text)
        except ValueError:
            return text

    return decoded


PLAIN_DECODERS: dict[str, Decoder] = {
    "plain": lambda value: value,
    "float": float,
    "decimal": Decimal,
    "date": or_text(datetime.date.fromisoformat),
    "time": or_text(datetime.time.fromisoformat),
    "timestamp": or_text(decode_timestamp),
    "timestamptz": or_text(decode_timestamp),
    "blob": decode_blob,
}


def decoder_for(description: Any) -> Decoder:
    decode = PLAIN_DECODERS[description] if isinstance(description, str) else nested_decoder(*description)
    return lambda value: None if value is None else decode(value)


def nested_decoder(kind: str, *fields: tuple[str, Any]) -> Decoder:
    names = [name for name, _ in fields]
    parts = [decoder_for(description) for _, description in fields]
    if kind == "struct":
        return lambda value: Row.of(names, (decode(value[name]) for name, decode in zip(names, parts)))
    collect: Callable[[Any], object] = dict if kind == "map" else list
    return lambda value: collect(parts[0](item) for item in value)


def decode_rows(table: Mapping[str, Any]) -> list[Row]:
    names = [name for name, _ in table["columns"]]
    decoders = [decoder_for(description) for _, description in table["columns"]]
    return [Row.of(names, (decode(cell) for decode, cell in zip(decoders, row))) for row in table["rows"]]
