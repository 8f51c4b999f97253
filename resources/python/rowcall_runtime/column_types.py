"""The types of the columns that createDataFrame makes of Python's numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

WHOLE_TYPE = re.compile(r"u?(tiny|small|big|huge)?int(eger)?|long|short|byte")
DECIMAL_TYPE = re.compile(r"(?:decimal|dec|numeric)\(\d+(?:,(\d+))?\)")


def has_at_most_places(number: float | Decimal, places: int) -> bool:
    exact = Decimal(str(number))
    return exact.is_finite() and (Fraction(exact) * 10**places).denominator == 1


def roomy_type(column: Iterable[object]) -> str:
    """The type that Spark infers, which has room for later rows. Nothing if it would not hold these."""
    values = [value for value in column if value is not None]
    numbers = [value for value in values if isinstance(value, (int, Decimal)) and not isinstance(value, bool)]
    if not values or len(numbers) < len(values):
        return ""
    if all(isinstance(number, int) for number in numbers):
        return "BIGINT" if all(-(2**63) <= number < 2**63 for number in numbers) else ""
    fits = all(has_at_most_places(number, 18) and abs(int(number)) < 10**20 for number in numbers)
    return "DECIMAL(38,18)" if fits else ""


def check_fit(name: str, column: Iterable[object], declared: str) -> None:
    """Raises for a number that a cast to the declared type would round."""
    kind = "".join(declared.lower().split())
    decimal = DECIMAL_TYPE.fullmatch(kind)
    if not decimal and not WHOLE_TYPE.fullmatch(kind):
        return
    places = int(decimal[1] or 0) if decimal else 0
    for value in column:
        if isinstance(value, (float, Decimal)) and not has_at_most_places(value, places):
            raise ValueError(f"{value} does not fit the type {kind} of the column {name}.")
