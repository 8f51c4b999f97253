"""Finds out from Spark's plan what it would make of text at a marker: "whole", "number", "date" or "timestamp"."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

# Text that nobody would write, and that reads as a number and as a year. That of a timestamp has six digits at most.
FIRST_PROBE = 71_001
TYPES = r"(\w*int|double|float|decimal|date|timestamp)"
REFUSED_INSERT = re.compile(rf'CANNOT_SAFELY_CAST.*"STRING" to "{TYPES}', re.IGNORECASE)


def find_places(spark: Any, sql: str, args: Mapping[str, object], asked: Sequence[str]) -> dict[str, str]:
    probes = {name: FIRST_PROBE + index for index, name in enumerate(asked)}
    texts = {name: f"+0{probe}" for name, probe in probes.items()}
    plan = explain(spark, sql, {**args, **texts})
    if not REFUSED_INSERT.search(plan):
        return {name: place_in(plan, probe) for name, probe in probes.items()}
    # An INSERT takes no text for another type. Its error names one column and no marker, but NULL fits anywhere.
    nulls = {**args, **dict.fromkeys(asked)}
    return {name: place_in(explain(spark, sql, {**nulls, name: texts[name]}), probes[name]) for name in asked}


def explain(spark: Any, sql: str, args: Mapping[str, object]) -> str:
    """The plan, or why there is none."""
    from pyspark.errors import AnalysisException

    try:
        return str(spark.sql(f"EXPLAIN EXTENDED {sql}", args).first()[0])
    except AnalysisException as error:
        return str(error).partition("\n")[0]


def place_in(plan: str, probe: int) -> str:
    if cast := REFUSED_INSERT.search(plan) or re.search(rf"cast\(\+0{probe} as {TYPES}", plan):
        target = cast[1].lower()
        return "whole" if target.endswith("int") else target if target in ("date", "timestamp") else "number"
    # BETWEEN hides its casts until the plan is optimized, and by then the text has become a value.
    if value := re.search(rf"(?<![\d#]){probe}\b(-01-01)?( 00:00)?", plan):
        return "timestamp" if value[2] else "date" if value[1] else "number"
    return ""
