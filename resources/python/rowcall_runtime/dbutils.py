"""Widgets, task values and notebook exit, under the names that Databricks gives them."""

from __future__ import annotations

import json
from types import SimpleNamespace
from typing import NoReturn

from .channel import Channel

NOT_GIVEN = object()


class InputWidgetNotDefined(Exception):
    pass


class NotebookExit(BaseException):
    """Not an Exception, so that a notebook's `except Exception` does not swallow its own exit."""

    def __init__(self, value: object) -> None:
        super().__init__()
        self.value = value


def comparable(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


class Widgets:
    def __init__(self, passed: dict[str, str | None]) -> None:
        self._passed = passed
        self._defaults: dict[str, str | None] = {}

    def text(self, name: str, defaultValue: object = "", label: str | None = None) -> None:
        # The job's own check cannot see a widget that is declared under %run, or by a computed name.
        twins = [passed for passed in self._passed if comparable(passed) == comparable(name)]
        if twins and name not in twins:
            raise InputWidgetNotDefined(f"The job passes {twins[0]!r}, but the widget is {name!r}. Give both one name.")
        self._defaults[name] = None if defaultValue is None else str(defaultValue)

    def dropdown(self, name: str, defaultValue: object, choices: list[str], label: str | None = None) -> None:
        self.text(name, defaultValue)

    combobox = dropdown
    multiselect = dropdown

    def get(self, name: str) -> str | None:
        values = self.getAll()
        if name not in values:
            raise InputWidgetNotDefined(f"No widget {name!r} is declared, and the job passes no such parameter.")
        return values[name]

    def getAll(self) -> dict[str, str | None]:
        return {**self._defaults, **self._passed}

    def remove(self, name: str) -> None:
        """What the job passes stays, as a notebook often clears its widgets before it declares them."""
        self._defaults.pop(name, None)

    def removeAll(self) -> None:
        self._defaults.clear()


class TaskValues:
    def __init__(self, channel: Channel, in_job: bool) -> None:
        self._channel = channel
        self._in_job = in_job

    def set(self, key: str, value: object) -> None:
        self._channel.ask("set_value", key=str(key), value=json.loads(json.dumps(value, allow_nan=False)))

    def get(self, taskKey: str, key: str, default: object = NOT_GIVEN, debugValue: object = NOT_GIVEN) -> object:
        if not self._in_job:
            if debugValue is NOT_GIVEN:
                raise TypeError("Outside a job run, taskValues.get needs a debugValue.")
            return debugValue
        value = self._channel.ask("get_value", task=taskKey, key=key).get("value", default)
        if value is NOT_GIVEN:
            raise ValueError(f"The task {taskKey!r} has set no value {key!r}, and no default is given.")
        return value


class Notebook:
    def exit(self, value: object = "") -> NoReturn:
        raise NotebookExit(value)

    def run(self, *arguments: object, **options: object) -> NoReturn:
        raise NotImplementedError("dbutils.notebook.run is not available in Rowcall. Use %run, or a notebook task.")


class DbUtils:
    def __init__(self, channel: Channel, passed: dict[str, str | None], in_job: bool) -> None:
        self.widgets = Widgets(passed)
        self.jobs = SimpleNamespace(taskValues=TaskValues(channel, in_job))
        self.notebook = Notebook()

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"dbutils.{name} is not available in Rowcall, which has widgets, jobs and notebook.exit.")
