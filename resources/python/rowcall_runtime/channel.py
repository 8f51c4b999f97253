"""Lines of JSON to and from Rowcall."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

MESSAGES = 3

Message = dict[str, Any]


class RequestError(Exception):
    """Rowcall could not do what was asked. For SQL, `line` is the line of the text that failed."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Channel:
    def __init__(self, unread: bytes = b"") -> None:
        self._unread = unread
        self._owner = os.getpid()
        self._lock = threading.RLock()

    def tell(self, op: str, **members: object) -> None:
        if os.getpid() != self._owner:
            raise RuntimeError("spark, dbutils and display work only in the notebook's own process.")
        # Rowcall places a table or figure after all that has been printed so far.
        for stream in (sys.__stdout__, sys.__stderr__):
            if stream is not None and not stream.closed:
                stream.flush()
        # The last member tells a whole line from one that a dying process has cut short.
        text = json.dumps({"op": op, **members, "end": 1}, ensure_ascii=False, allow_nan=False)
        unsent = memoryview(f"\n{text}\n".encode(errors="backslashreplace"))
        with self._lock:
            while unsent:
                unsent = unsent[os.write(MESSAGES, unsent) :]

    def receive(self, parse_float: Callable[[str], object] = float) -> Message:
        chunks = [self._unread]
        self._unread = b""
        while not chunks[-1].endswith(b"\n"):
            chunks.append(os.read(MESSAGES, 1 << 16))
            if not chunks[-1]:
                os._exit(1)
        message: Message = json.loads(b"".join(chunks), parse_float=parse_float)
        return message

    def ask(self, op: str, parse_float: Callable[[str], object] = float, **members: object) -> Message:
        with self._lock:
            self.tell(op, **members)
            answer = self.receive(parse_float)
        if "error" in answer:
            raise RequestError(answer["error"], answer["line"])
        return answer
