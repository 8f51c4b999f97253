"""A task's parameters as variables, for a notebook that has a cell tagged `parameters`."""

from __future__ import annotations

import ast
import datetime
import json
from collections.abc import Mapping
from decimal import Decimal

from .program import Step
from .values import decode_timestamp

BOOLEANS = {"true": True, "false": False}


def set_parameters(
    cell: Step, texts: Mapping[str, str | None], values: Mapping[str, object], names: dict[str, object]
) -> None:
    """`texts` are the parameters as widgets give them, and `values` as JSON does."""
    nodes = (node for statement in cell.statements for node in ast.walk(statement))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for name, text in texts.items():
        # A job's parameters go to all its tasks, and must not hide something that was imported.
        if name in names and name not in assigned:
            continue
        default = names.get(name)
        try:
            names[name] = None if text is None else value_for(text, values[name], default)
        except (ArithmeticError, KeyError, ValueError):
            raise ValueError(
                f"The parameter {name} is {text!r}, which cannot replace its default {default!r}."
            ) from None


def value_for(text: str, value: object, default: object) -> object:
    """A value keeps its type. Text is read as the default's type, so that the code 007 stays text."""
    if isinstance(default, Decimal):
        return Decimal(text)
    if isinstance(value, float):
        return value if Decimal(repr(value)) == Decimal(text) else Decimal(text)
    if not isinstance(value, str):
        return value
    if isinstance(default, bool):
        return BOOLEANS[text.strip().lower()]
    if isinstance(default, (int, float)):
        return int(text) if text.strip().lstrip("+-").isdigit() else float(text)
    if isinstance(default, datetime.datetime):
        return decode_timestamp(text)
    if isinstance(default, datetime.date):
        return datetime.date.fromisoformat(text)
    return json.loads(text) if isinstance(default, (list, tuple, dict)) else text
