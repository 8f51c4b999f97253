"""One run of the notebook, in a process that is thrown away afterwards."""

from __future__ import annotations

import atexit
import os
import re
import sys
import threading
import traceback
from types import ModuleType
from typing import NoReturn

from . import display as displaying
from .channel import Channel, Message, RequestError
from .dbutils import DbUtils, NotebookExit
from .papermill import set_parameters
from .program import Program, Step
from .spark_session import describe_error, join_session
from .stand_in import Spark
from .values import encode

CREATE_WIDGET = re.compile(
    r"""^[ \t]*CREATE\s+WIDGET\s+\w+\s+(\w+)\s+DEFAULT\s+(["'])(.*?)\2[^;\n]*;?""", re.IGNORECASE | re.MULTILINE
)
PIP_NAMES = {"PIL": "pillow", "cv2": "opencv-python", "sklearn": "scikit-learn", "yaml": "pyyaml"}


class CellError(Exception):
    """A failure that is worded already, with its place in the notebook."""

    def __init__(self, message: str, source: str, line: int) -> None:
        self.report: Message = {"error": message, "source": source, "line": line}


def run_attempt(program: Program, channel: Channel) -> NoReturn:
    owner = os.getpid()
    try:
        request = channel.receive()
        report = run_notebook(program, channel, request)
        if os.getpid() == owner:
            channel.tell("done", **report)
    finally:
        os._exit(0)


def run_notebook(program: Program, channel: Channel, request: Message) -> Message:
    """Gives the error and its place, or nothing."""
    # A fork copies the generator's state, which would give every iteration the same numbers.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    atexit._clear()
    displaying.connect(channel)
    main = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(main)
    dbutils = DbUtils(channel, request["widgets"], request["in_job"])
    try:
        spark = join_session(request["spark_url"]) if program.is_on_spark else Spark(channel, program.is_local)
        names.update(dbutils=dbutils, spark=spark, display=displaying.display)
        for step in program.steps:
            # The editor shows output by cell, so it has to note the start before anything is printed.
            if not request["in_job"]:
                channel.ask("cell", index=step.cell)
            if step.is_sql:
                run_sql_cell(step, channel, dbutils)
            else:
                run_python_cell(step, names)
            if step.holds_parameters:
                set_parameters(step, request["widgets"], channel.ask("get_parameters")["values"], names)
    except NotebookExit as ending:
        print(f"Notebook exited: {ending.value}")
    except CellError as error:
        return error.report
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            return describe_failure(error, {step.source for step in program.steps})
    finally:
        finish_like_python(names)
    return {}


def finish_like_python(names: dict[str, object]) -> None:
    """What the interpreter's own exit would do for the notebook, at a fraction of its cost."""
    if threading.active_count() > 1:
        threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    # This closes, and so writes out, the files that were left open.
    names.clear()


def run_python_cell(step: Step, names: dict[str, object]) -> None:
    if step.syntax_error is not None or step.body is None:
        error = step.syntax_error or SyntaxError()
        raise CellError(f"{type(error).__name__}: {error.msg}", step.source, error.lineno or step.first_line)
    exec(step.body, names)
    if step.last_expression is not None:
        displaying.show_result(eval(step.last_expression, names))
    displaying.show_open_figures()


def run_sql_cell(step: Step, channel: Channel, dbutils: DbUtils) -> None:
    for name, _, default in CREATE_WIDGET.findall(step.code):
        dbutils.widgets.text(name, default)
    text = CREATE_WIDGET.sub(lambda match: "\n" * match[0].count("\n"), step.code)
    args = {name: encode(value) for name, value in dbutils.widgets.getAll().items()}
    try:
        channel.ask("sql", text=text, args=args, with_parameters=True, mode="display")
    except RequestError as error:
        raise CellError(str(error), step.source, step.first_line + error.line - 1) from None


def describe_failure(error: BaseException, sources: set[str]) -> Message:
    """The place in the notebook, and the error followed by the traceback without Rowcall's frames."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    own = [frame for frame in frames if frame.filename in sources]
    place: Message = {"source": own[-1].filename, "line": own[-1].lineno} if own else {}
    summary = f"{type(error).__name__}: {describe_error(error)}".rstrip(": ")
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        summary += f". Install it with: {sys.executable} -m pip install {PIP_NAMES.get(package, package)}"
    message = f"{summary}\n\nTraceback (most recent call last):\n{''.join(traceback.format_list(frames))}"
    return {"error": message.rstrip(), **place}
