#!/usr/bin/env python3
"""Try each size limit just under and just over, through the real program. Needs Linux, for /proc."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ITERATIONS = 1_000_000
CONCURRENCY = 100
TASKS = 1_000
JOB_DEPTH = 10
OUTPUT_ROWS = 10_000_000
OUTPUT_BYTES = 1_000_000_000
FILE_BYTES = 100_000_000
LOG_BYTES_AT_EACH_END = 5_000_000

CAP_SECONDS = 60
CAP_MB = 6_000
REFUSAL_SECONDS = 10


class Failure(Exception):
    pass


def expect(condition, complaint):
    if not condition:
        raise Failure(complaint)


def resident_mb_by_process(pid, source="status", field="VmRSS"):
    """Descendants count by their share of each page, because notebook workers are forks of one process."""
    sizes = {}
    with suppress(OSError):  # A process may end while it is being read.
        kibibytes = re.findall(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/{source}").read_text(), re.MULTILINE)
        sizes[pid] = sum(map(int, kibibytes)) * 1024 / 1e6
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                sizes.update(resident_mb_by_process(int(child), "smaps_rollup", "Pss"))
    return sizes


@dataclass
class Cost:
    seconds: float = 0
    peak_mb: float = 0

    def watch(self, process):
        """Polls, because RLIMIT_AS would count the address space that DuckDB reserves and never touches."""
        start = time.monotonic()
        try:
            while process.poll() is None:
                resident_mb = sum(resident_mb_by_process(process.pid).values())
                self.peak_mb = max(self.peak_mb, resident_mb)
                expect(resident_mb <= CAP_MB, f"`{process.args[1]}` was killed past {CAP_MB:,} MB")
                expect(time.monotonic() - start <= CAP_SECONDS, f"`{process.args[1]}` was killed after {CAP_SECONDS} s")
                time.sleep(0.01)
        finally:
            self.seconds += time.monotonic() - start
            if process.poll() is None:
                for pid in resident_mb_by_process(process.pid):
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
                process.wait()


class Workspace:
    def __init__(self, program, home):
        self.program = program
        self.home = home
        self.folder = home / "workspace"
        self.folder.mkdir()
        self.tried = Cost()
        self.read_back = Cost()

    def call(self, arguments, cost, stdout=subprocess.DEVNULL):
        environment = {**os.environ, "HOME": str(self.home), "XDG_CONFIG_HOME": str(self.home / "config")}
        messages = self.home / "stderr"
        with messages.open("wb") as stderr:
            command = [self.program, *arguments]
            process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=stdout, stderr=stderr)
            cost.watch(process)
        return process.returncode, messages.read_text("utf-8", "replace").strip()

    def succeed(self, arguments, cost, stdout=subprocess.DEVNULL):
        status, message = self.call(arguments, cost, stdout)
        expect(status == 0, f"`{arguments[0]}` exited with {status}: {message}")

    def read(self, *arguments):
        with (self.home / "stdout").open("w+b") as stdout:
            self.succeed([*arguments, "--json"], self.read_back, stdout)
            stdout.seek(0)
            return json.load(stdout)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(text, "utf-8")
        return path

    def query(self, key, text, **parameters):
        path = self.write(f"queries/{key}.sql", text)
        return {"task_key": key, "sql_task": {"file": {"path": path}, "parameters": parameters}}

    def notebook(self, key, text):
        return {"task_key": key, "notebook_task": {"notebook_path": self.write(f"notebooks/{key}.py", text)}}

    def job(self, *tasks, key="main"):
        self.write(f"jobs/{key}.json", json.dumps({"name": key, "tasks": tasks}))

    def loop_job(self, count, nested, concurrency=2):
        lookup = self.query("lookup", f"SELECT range AS i FROM range({count})")
        loop = {"inputs": "{{tasks.lookup.output.rows}}", "concurrency": concurrency, "task": nested}
        self.job(lookup, {"task_key": "tried", "depends_on": [{"task_key": "lookup"}], "for_each_task": loop})

    def task_errors(self):
        return " ".join(task["error"] for task in self.read("show", "1")["tasks"] if task["error"])

    def run(self):
        status, message = self.call(["run", "main"], self.tried)
        if status != 0:
            raise Failure(f"`run` exited with {status}: {self.task_errors() if status == 1 else message}")

    def expect_result(self, aggregate, wanted):
        """Goes through a file, so that a giant result never reaches this process."""
        self.succeed(["results", "1", "tried", "-o", "result.parquet"], self.read_back)
        found = self.read("sql", f"SELECT {aggregate} AS found FROM 'result.parquet'")[0]["found"]
        expect(found == wanted, f"{aggregate} is {found}, not {wanted}")

    def expect_numbers(self, count):
        self.expect_result("[count(*), count(DISTINCT n), min(n), max(n)]", [count, count, 0, count - 1])


# Each of these writes a job of the given size, and returns the check that its whole result is there.


def iterations(workspace, count):
    workspace.loop_job(count, workspace.query("echo", "SELECT :i::BIGINT AS n", i="{{input.i}}"))
    return lambda: workspace.expect_numbers(count)


def concurrency(workspace, count):
    # No iteration can end before all have started, so success proves that they ran at once.
    barrier = f"""
import os, tempfile, time
os.makedirs("arrived", exist_ok=True)
tempfile.mkstemp(dir="arrived")
while len(os.listdir("arrived")) < {count}:
    time.sleep(0.1)
display(spark.sql("SELECT 1 AS n"))
"""
    workspace.loop_job(count, workspace.notebook("barrier", barrier), concurrency=count)
    return lambda: workspace.expect_result("sum(n)", count)


def tasks(workspace, count):
    workspace.job(*(workspace.query(f"task_{n}", f"SELECT {n} AS n") for n in range(count)))

    def check():
        outputs = {task["task_key"]: task["rows"] for task in workspace.read("show", "1")["tasks"]}
        expect(outputs == {f"task_{n}": [{"n": n}] for n in range(count)}, "not every task has its output")

    return check


def job_depth(workspace, depth):
    keys = ["main", *(f"level_{n + 1}" for n in range(depth))]
    for parent, child in zip(keys, keys[1:]):
        workspace.job({"task_key": "call", "run_job_task": {"job_id": child}}, key=parent)
    workspace.job(workspace.query("deepest", "SELECT 1"), key=keys[-1])

    def check():
        states = {run["job"]: run["state"] for run in workspace.read("runs")}
        expect(states == dict.fromkeys(keys, "success"), f"the runs are {states}")

    return check


def output_rows(workspace, count):
    workspace.job(workspace.query("tried", f"SELECT range AS n FROM range({count})"))
    return lambda: workspace.expect_numbers(count)


def notebook_rows(workspace, count):
    workspace.job(workspace.notebook("tried", f"display(spark.sql('SELECT range AS n FROM range({count})'))"))
    return lambda: workspace.expect_numbers(count)


def loop_rows(workspace, count):
    part = f"SELECT range AS n FROM range(:i::BIGINT, {count}, 10)"
    workspace.loop_job(10, workspace.query("part", part, i="{{input.i}}"))
    return lambda: workspace.expect_numbers(count)


def output_bytes(workspace, size, row_bytes=10_000):
    # Distinct texts, because equal ones would be stored once.
    text = f"lpad(range::VARCHAR, 10, '0') || repeat('x', {row_bytes - 10})"
    workspace.job(workspace.query("tried", f"SELECT {text} AS cell FROM range({size // row_bytes})"))
    return lambda: workspace.expect_result("sum(strlen(cell))", size)


def wide_rows(workspace, size):
    return output_bytes(workspace, size, row_bytes=1_000_000)


def job_file(workspace, size):
    job = {"name": "main", "tasks": [workspace.query("tried", "SELECT 0 AS n")], "description": ""}
    job["description"] = "x" * (size - len(json.dumps(job)))
    workspace.write("jobs/main.json", json.dumps(job))
    return lambda: workspace.expect_numbers(1)


def after_comments(code, comment_mark, size):
    """The code comes last, so that a file read only in part gives no result."""
    line = comment_mark.ljust(99, "x") + "\n"
    return (line * ((size - len(code)) // len(line)) + code).ljust(size, "\n")


def query_file(workspace, size):
    workspace.job(workspace.query("tried", after_comments("SELECT 0 AS n", "-- ", size)))
    return lambda: workspace.expect_numbers(1)


def notebook_file(workspace, size):
    workspace.job(workspace.notebook("tried", after_comments("display(spark.sql('SELECT 0 AS n'))", "# ", size)))
    return lambda: workspace.expect_numbers(1)


def log(workspace, size):
    # Lines of 100 bytes that carry their offset, so that keeping the wrong part shows.
    code = f"for at in range(0, {size}, 100): print(f'{{at:099}}\\n'[:{size} - at], end='')"
    workspace.job(workspace.notebook("tried", code))

    def printed(start, end):
        return "".join(f"{at:099}\n" for at in range(start - start % 100, end, 100))[start % 100 :][: end - start]

    def check():
        kept = workspace.read("show", "1")["tasks"][0]["log"]
        each_end = LOG_BYTES_AT_EACH_END
        left_out = size - 2 * each_end
        if left_out <= 0:
            expect(kept == printed(0, size), "the log is not what was printed")
            return
        expect(kept.startswith(printed(0, each_end)), "the log lacks its first 5 MB")
        expect(kept.endswith(printed(size - each_end, size)), "the log lacks its last 5 MB")
        note = kept[each_end:-each_end].strip()
        expect(numbers_in(note) == [left_out], f"the note does not state {left_out:,}: {note[:100]}")
        return note

    return check


def numbers_in(message):
    return [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", message)]


def accepted(build, size, workspace):
    check = build(workspace, size)
    workspace.run()
    return check()


def refused(build, size, limit, workspace):
    build(workspace, size)
    status, message = workspace.call(["run", "main"], workspace.tried)
    expect(status in (1, 2), f"`run` exited with {status} instead of refusing")
    return checked_refusal(workspace.task_errors() if status == 1 else message, size, limit, workspace.tried)


def refused_when_read(build, size, limit, workspace):
    """A loop's outputs are combined only when they are asked for."""
    build(workspace, size)
    workspace.run()
    status, message = workspace.call(["results", "1", "tried"], workspace.read_back)
    expect(status in (1, 2), f"`results` exited with {status} instead of refusing")
    return checked_refusal(message, size, limit, workspace.read_back)


def checked_refusal(message, size, limit, cost):
    numbers = numbers_in(message)
    expect(limit in numbers, f"the limit is not named: {message}")
    # Reading stops soon after the limit, so the count of a result can only be a lower bound.
    names_lower_bound = "or more" in message and any(limit < number <= size * 1.01 for number in numbers)
    expect(size in numbers or names_lower_bound, f"the count is not named: {message}")
    expect(cost.seconds <= REFUSAL_SECONDS, f"the refusal took over {REFUSAL_SECONDS} s: {message}")
    return message


def at_and_over(build, limit):
    name = build.__name__.replace("_", "-")
    return {f"{name}-at": partial(accepted, build, limit), f"{name}-over": partial(refused, build, limit + 1, limit)}


CASES = {
    **at_and_over(iterations, ITERATIONS),
    **at_and_over(concurrency, CONCURRENCY),
    **at_and_over(tasks, TASKS),
    **at_and_over(job_depth, JOB_DEPTH),
    **at_and_over(output_rows, OUTPUT_ROWS),
    "output-rows-far-over": partial(refused, output_rows, 10**12, OUTPUT_ROWS),
    **at_and_over(notebook_rows, OUTPUT_ROWS),
    "loop-rows-at": partial(accepted, loop_rows, OUTPUT_ROWS),
    "loop-rows-over": partial(refused_when_read, loop_rows, OUTPUT_ROWS + 1, OUTPUT_ROWS),
    # A cell counts a few bytes more than its text, so this limit has no exact edge to try.
    "output-bytes-under": partial(accepted, output_bytes, OUTPUT_BYTES - 1_000_000),
    "output-bytes-over": partial(refused, output_bytes, OUTPUT_BYTES + 1_000_000, OUTPUT_BYTES),
    "output-bytes-far-over": partial(refused, output_bytes, 10**12, OUTPUT_BYTES),
    "wide-rows-over": partial(refused, wide_rows, OUTPUT_BYTES + 1_000_000, OUTPUT_BYTES),
    "wide-rows-far-over": partial(refused, wide_rows, 10**12, OUTPUT_BYTES),
    **at_and_over(job_file, FILE_BYTES),
    **at_and_over(query_file, FILE_BYTES),
    **at_and_over(notebook_file, FILE_BYTES),
    "log-at": partial(accepted, log, 2 * LOG_BYTES_AT_EACH_END),
    "log-over": partial(accepted, log, 2 * LOG_BYTES_AT_EACH_END + 1),
    "log-far-over": partial(accepted, log, 20 * LOG_BYTES_AT_EACH_END),
}


def print_row(name, verdict, figures, note):
    print(f"{name:22}  {verdict:7}", *(f"{figure:>11}" for figure in figures), "", note, flush=True)


def try_case(program, name):
    with tempfile.TemporaryDirectory(prefix="rowcall-limits-") as home:
        workspace = Workspace(program, Path(home))
        try:
            workspace.succeed(["init", "--empty", "."], Cost())
            passed, note = True, CASES[name](workspace) or ""
        except Failure as failure:
            passed, note = False, str(failure)
    costs = (workspace.tried, workspace.read_back)
    figures = [figure for cost in costs for figure in (f"{cost.seconds:.2f}", f"{cost.peak_mb:,.0f}")]
    print_row(name, "ok" if passed else "FAILED", figures, " ".join(note.split())[:200])
    return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Cases: " + ", ".join(CASES))
    parser.add_argument("program", type=Path, help="the rowcall program")
    parser.add_argument("cases", nargs="*", default=list(CASES), help="the default is all")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        parser.error(f"no such program: {arguments.program}")
    if unknown := [name for name in arguments.cases if name not in CASES]:
        parser.error(f"no such case: {', '.join(unknown)}")
    print_row("Case", "Verdict", ["Run s", "Peak MB", "Read-back s", "Peak MB"], "Message")
    verdicts = [try_case(arguments.program.resolve(), name) for name in arguments.cases]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
