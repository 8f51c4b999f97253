"""A small stand-in for the Spark session. Its SQL runs on the task's warehouse, through Rowcall."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NoReturn

from .channel import Channel, Message, RequestError
from .column_types import check_fit, roomy_type
from .values import Row, columns_of_pandas, decode_rows, encode, encode_column

TOP_LEVEL_COMMA = re.compile(r",(?![^(]*\))")
SAVE_MODES = ("append", "overwrite", "ignore", "error", "errorifexists")
TEMPORARY_KIND = """SELECT CASE relkind WHEN 'v' THEN 'VIEW' ELSE 'TABLE' END FROM pg_class
WHERE relnamespace = pg_my_temp_schema() AND relname = :rowcall_name"""

# Spark's names for types, which DuckDB knows too.
TYPES_ON_SERVERS = {
    "binary": "bytea",
    "double": "double precision",
    "float": "real",
    "long": "bigint",
    "short": "smallint",
    "string": "text",
    "tinyint": "smallint",
}


class AnalysisException(Exception):
    """The warehouse refused a statement."""


class StandIn:
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{name} is not part of Rowcall's stand-in for Spark. A Spark warehouse has it.")


class Warehouse:
    def __init__(self, channel: Channel, is_local: bool) -> None:
        self._channel = channel
        self.is_local = is_local

    def ask(self, op: str, **members: object) -> Message:
        try:
            return self._channel.ask(op, Decimal, **members)
        except RequestError as error:
            raise AnalysisException(str(error)) from None

    def run(self, text: str, args: Mapping[str, object], mode: str = "rows") -> Message:
        return self.ask("sql", text=text, args=args, mode=mode)

    @cached_property
    def _name_quote(self) -> str:
        return '"' if self.is_local else str(self.ask("name_quote")["value"])

    def quote(self, name: str) -> str:
        return self._name_quote + name.replace(self._name_quote, 2 * self._name_quote) + self._name_quote


def sql_text(expression: object, method: str) -> str:
    if not isinstance(expression, str):
        raise TypeError(f"Here {method} takes SQL text. A Spark warehouse takes Column objects too.")
    return expression


class DataFrame(StandIn):
    """A query that runs each time it is read. Its arguments are encoded already."""

    def __init__(self, warehouse: Warehouse, query: str, args: Mapping[str, object], columns: list[str]) -> None:
        self._warehouse = warehouse
        self._query = query
        self._args = args
        self.columns = columns
        # Of a statement that has run already.
        self._rows: list[Row] | None = None
        # The types that columns get in a new table, where these have more room than their own.
        self._stored_types: dict[str, str] = {}

    def __repr__(self) -> str:
        return f"DataFrame[{', '.join(self.columns)}]"

    def __getitem__(self, _: object) -> NoReturn:
        raise TypeError("Column objects are not part of Rowcall's stand-in for Spark. A Spark warehouse has them.")

    def _select(self, what: str = "*", clause: str = "") -> str:
        return f"SELECT {what} FROM ({self._query}\n) frame {clause}"

    def _inheriting(self, frame: DataFrame, columns: Iterable[str]) -> DataFrame:
        """`frame`, which has these columns of this one unchanged."""
        frame._stored_types = {name: self._stored_types[name] for name in columns if name in self._stored_types}
        return frame

    def _run(self, text: str, mode: str = "rows", **more: object) -> Message:
        return self._warehouse.run(text, {**self._args, **more}, mode)

    def collect(self) -> list[Row]:
        if self._rows is not None:
            return list(self._rows)
        return decode_rows(self._run(self._query)) if self.columns else []

    def first(self) -> Row | None:
        return next(iter(self._rows or self.limit(1).collect()), None)

    def count(self) -> int:
        return int(self._run(self._select("count(*)"))["rows"][0][0]) if self.columns else 0

    def limit(self, num: int) -> DataFrame:
        query = self._select(clause=f"LIMIT {int(num)}")
        return self._inheriting(DataFrame(self._warehouse, query, self._args, self.columns), self.columns)

    def select(self, *cols: str | Sequence[str]) -> DataFrame:
        flat = [part for col in cols for part in (col if isinstance(col, (list, tuple)) else [col])]
        texts = [sql_text(col, "select") for col in flat]
        query = self._select(", ".join(self._warehouse.quote(text) if text in self.columns else text for text in texts))
        return self._inheriting(plan(self._warehouse, query, self._args), self.columns if "*" in texts else texts)

    def filter(self, condition: str) -> DataFrame:
        query = self._select(clause="WHERE " + sql_text(condition, "filter"))
        return self._inheriting(plan(self._warehouse, query, self._args), self.columns)

    selectExpr = select
    where = filter

    def show(self, n: int = 20, truncate: bool | int = True) -> None:
        rows = self.limit(n + 1).collect()
        longest = 20 if truncate is True else int(truncate)
        texts = [["NULL" if cell is None else str(cell) for cell in row] for row in [self.columns, *rows[:n]]]
        texts = [
            [text if not 3 < longest < len(text) else text[: longest - 3] + "..." for text in row] for row in texts
        ]
        widths = [max(map(len, column)) for column in zip(*texts)]
        rule = "+" + "+".join("-" * width for width in widths) + "+"
        lines = ["|" + "|".join(map(str.rjust, row, widths)) + "|" for row in texts]
        print(rule, lines[0], rule, *lines[1:], rule, sep="\n")
        if len(rows) > n:
            print(f"only showing top {n} rows")

    def display(self) -> None:
        if self.columns:
            self._run(self._query, "display")

    def toPandas(self) -> Any:
        import pandas

        rows = [tuple(row) for row in self.collect()]
        frame = pandas.DataFrame(rows, columns=self.columns)
        for name, values in zip(self.columns, zip(*rows)):
            # With a NULL among them pandas would make whole numbers floats, and round the long ones.
            if None in values and any(type(value) is int and abs(value) > 2**53 for value in values):
                frame[name] = pandas.Series(values, dtype=object)
        return frame

    def createOrReplaceTempView(self, name: str) -> None:
        # A view cannot hold parameters, so a frame that has some is stored as it is now.
        kind, other = ("TABLE", "VIEW") if self._args else ("VIEW", "TABLE")
        quote = self._warehouse.quote
        if not self._warehouse.is_local:
            listed = self._run(TEMPORARY_KIND, rowcall_name=name)["rows"]
            drop = f"DROP {listed[0][0]} pg_temp.{quote(name)};" if listed else ""
            self._run(f"{drop} CREATE TEMP {kind} {quote(name)} AS {self._select()}", "together")
            return
        clash = self._run(
            f"FROM duckdb_{other.lower()}s() SELECT 1 WHERE temporary AND {other.lower()}_name = :rowcall_name",
            rowcall_name=name,
        )
        drop = f"DROP {other} temp.{quote(name)};" if clash["rows"] else ""
        self._run(f"{drop} CREATE OR REPLACE TEMP {kind} {quote(name)} AS {self._select()}")

    @property
    def write(self) -> Writer:
        return Writer(self)


class Writer(StandIn):
    def __init__(self, frame: DataFrame) -> None:
        self._frame = frame
        self._mode = "error"
        self._overwrites_schema = False

    def mode(self, saveMode: str) -> Writer:
        self._mode = saveMode
        return self

    def format(self, source: str) -> Writer:
        """Tables have the warehouse's own format."""
        return self

    def option(self, key: str, value: object) -> Writer:
        if key.lower() != "overwriteschema":
            raise ValueError(f"Here the only option is overwriteSchema, not {key!r}. A Spark warehouse has the others.")
        self._overwrites_schema = str(value).lower() == "true"
        return self

    def saveAsTable(self, name: str, mode: str | None = None) -> None:
        chosen, frame = (mode or self._mode).lower(), self._frame
        if chosen not in SAVE_MODES:
            raise ValueError(f"The mode is one of {', '.join(SAVE_MODES)}, not {chosen!r}.")
        frame._warehouse.ask(
            "save_table",
            query=frame._query,
            args=frame._args,
            table=name,
            mode=chosen,
            overwrites_schema=self._overwrites_schema,
            new_types=frame._stored_types,
        )


def plan(warehouse: Warehouse, text: str, args: Mapping[str, object], mode: str = "plan") -> DataFrame:
    answer = warehouse.run(text, args, mode)
    names = [name for name, _ in answer["columns"]]
    if "query" in answer or not names:
        return DataFrame(warehouse, answer.get("query", "SELECT 1 WHERE 1 = 0"), args, names)
    rows = decode_rows(answer)
    columns = [[row[i] for row in rows] for i in range(len(names))]
    frame = DataFrame(warehouse, *query_of(warehouse, names, columns), names)
    frame._rows = rows
    return frame


def query_of(
    warehouse: Warehouse, names: list[str], columns: list[list[Any]], types: Sequence[str] = ()
) -> tuple[str, Mapping[str, object]]:
    """A query that gives these values, with its arguments."""
    args = {f"rowcall_c{position}": encode_column(column) for position, column in enumerate(columns)}
    items = [f"unnest(:{marker})" for marker in args]
    # With no value to go by, text is the type that can take whatever is appended later.
    types = types or ["" if any(value is not None for value in column) else "VARCHAR" for column in columns]
    items = [f"CAST({item} AS {kind})" if kind else item for item, kind in zip(items, types)]
    return "SELECT " + ", ".join(f"{item} AS {warehouse.quote(name)}" for item, name in zip(items, names)), args


class Catalog(StandIn):
    def __init__(self, warehouse: Warehouse) -> None:
        self._warehouse = warehouse

    def tableExists(self, tableName: str, dbName: str | None = None) -> bool:
        name = f"{dbName}.{tableName}" if dbName else tableName
        try:
            self._warehouse.run("SELECT 1 FROM IDENTIFIER(:name) LIMIT 0", {"name": name})
        except AnalysisException as error:
            if "does not exist" not in str(error):
                raise
            return False
        return True


class Spark(StandIn):
    def __init__(self, channel: Channel, is_local: bool) -> None:
        self._warehouse = Warehouse(channel, is_local)
        self.catalog = Catalog(self._warehouse)

    def sql(self, sqlQuery: str, args: Mapping[str, object] | None = None) -> DataFrame:
        if not isinstance(args or {}, Mapping):
            raise TypeError("Here args is a dict for :name markers. A Spark warehouse takes a list too.")
        return plan(self._warehouse, sqlQuery, {name: encode(value) for name, value in (args or {}).items()}, "call")

    def table(self, tableName: str) -> DataFrame:
        # Without a marker, a view of the frame follows the table.
        return self.sql("SELECT * FROM IDENTIFIER('" + tableName.replace("'", "''") + "')")

    def createDataFrame(self, data: Iterable[Any], schema: str | Sequence[str] | None = None) -> DataFrame:
        if hasattr(data, "iloc"):
            names, columns = columns_of_pandas(data)
        else:
            records = [as_record(row) for row in data]
            names = list(dict.fromkeys(name for record in records for name in record))
            columns = [[record.get(name) for record in records] for name in names]

        types: list[str] = []
        if isinstance(schema, str):
            parts = [part.replace(":", " ", 1).split(None, 1) for part in TOP_LEVEL_COMMA.split(schema)]
            schema, types = [part[0].strip("`") for part in parts], [part[1] for part in parts]
        if schema is not None:
            if names and len(schema) != len(names):
                raise ValueError(f"The schema has {len(schema)} columns, and the data {len(names)}.")
            by_name = dict(zip(names, columns))
            if set(schema) == set(names) or not names:
                columns = [by_name.get(name, []) for name in schema]
            names = list(schema)
        if not names:
            raise ValueError("A frame without rows needs a schema.")
        for name, column, kind in zip(names, columns, types):
            check_fit(name, column, kind)
        if not self._warehouse.is_local:
            types = [TYPES_ON_SERVERS.get(kind.strip().lower(), kind) for kind in types]
        frame = plan(self._warehouse, *query_of(self._warehouse, names, columns, types))
        if not types:
            frame._stored_types = {name: kind for name, kind in zip(names, map(roomy_type, columns)) if kind}
        return frame


def as_record(row: Any) -> Mapping[str, Any]:
    if isinstance(row, Mapping):
        return row
    if isinstance(row, Row):
        return row.asDict()
    return dict(zip(getattr(row, "_fields", [f"_{number + 1}" for number in range(len(row))]), row))
