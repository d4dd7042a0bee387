"""Whole processes, timed by hyperfine: start, load the key, sign or verify a file, exit.

Each launch also has one round inside the drivers, to which the processes are compared.
"""

import json
import random
import shlex
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..analysis.rows import derived_rows
from ..checks.exchanges import Signing, Token, flipped
from ..config.case_syntax import write_value
from ..config.cases import Case
from ..config.method_rules import MethodRules
from ..drivers.driver import Slice
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, InputError, require, unknown
from ..files import Json
from ..store.measurement import Measurement
from ..store.operations import COMMAND, PROCESS
from ..timing.interleaving import Launch
from ..timing.measurement import Timer
from ..timing.samples import SampleWriter
from ..timing.schedule import MIN_LAUNCHES, Budget, calls_per_slice
from ..timing.series import Series, Slot
from .method import (
    MeasureContext,
    Method,
    Results,
    TabulateContext,
    host_operations,
)
from .timed import tabulate_timings, time_slots, trusted_timings

RUNS = 5
# By operation: the key loading that a whole process does before it.
LOADS_FIRST = {"sign": "load_secret", "verify": "load_public"}
FILES_OF_OPERATION = {
    "sign": (("--in", "secret_key"), ("--in", "message"), ("--out", "signature")),
    "verify": (("--in", "public_key"), ("--in", "message"), ("--in", "signature")),
}


class ProcessCommands:
    """The commands of one series in one launch: the driver's, and the library's own."""

    def __init__(self, pool: DriverPool, series: Series, launch: int) -> None:
        assert series.messages is not None
        self.pool, self.series, self.case = pool, series, series.slot.case
        self.folder = pool.launcher(self.case.implementation, tools="tools").folder
        self.key, self.other = series.slot.inputs.pair(launch)
        self.token = series.slot.inputs.tokens_for(launch, series.messages)[0]

    def _write_inputs(self, message: bytes) -> None:
        contents = {
            "secret_key": self.key.secret,
            "public_key": self.token.key.public,
            "message": message,
            "signature": self.token.body if self.series.op == "verify" else b"",
        }
        for name, content in contents.items():
            (self.folder / name).write_bytes(content)

    def commands(self) -> dict[str, list[str]]:
        """Build the command lines, keyed by the operation that their times are recorded as."""
        case, op = self.case, self.series.op
        driver = self.pool.installed(case.implementation).build.driver
        once = [str(driver), "once", case.scheme.name, json.dumps(case.json_parameters), op]
        found = {op + PROCESS: once + [w for way, n in FILES_OF_OPERATION[op] for w in (way, n, n)]}
        if op in case.scheme.commands:
            names = {name: write_value(value) for name, value in case.parameters.items()}
            names |= {name: name for _, name in FILES_OF_OPERATION[op]}
            found[op + COMMAND] = [w.format(**names) for w in shlex.split(case.scheme.commands[op])]
        return found

    def time(self, command: list[str]) -> Slice:
        """Time a command with hyperfine, and require every run to end with status 0."""
        self._write_inputs(self.token.beside if self.series.op == "verify" else self.token.message)
        export = self.folder / "hyperfine.json"
        hyperfine = ["hyperfine", "--shell=none", "--style=none", "--warmup=1", f"--runs={RUNS}"]
        status = self._run([*hyperfine, f"--export-json={export}", shlex.join(command)])
        require(status == 0, f"`{Path(command[0]).name} {command[1]}` fails to {self.series.op}")
        result: Json = json.loads(export.read_bytes())["results"][0]
        return Slice([round(seconds * 1e9) for seconds in result["times"]], None, None, 0)

    def check_result(self, command: list[str]) -> None:
        """Check that a command rejects a changed message, or has written a valid signature.

        Call this after `time`, which leaves the signature and has required status 0 of every run.
        """
        subject = f"`{Path(command[0]).name} {command[1]}`"
        if self.series.op == "verify":
            self._write_inputs(flipped(self.token.beside, 0))
            require(self._run(command) == 1, f"{subject} does not reject a changed message")
            self.series.spot_checker.planted += 1
            return
        made = (self.folder / "signature").read_bytes()
        token = Token(self.key, self.token.message, made, self.token.beside, self.token.period)
        with self.pool.driver(self.case) as driver:
            require(
                Signing(self.other).accepts(driver, token), f"{subject} writes no valid signature"
            )
        self.series.spot_checker.verified += 1

    def _run(self, command: list[str]) -> int:
        return self.pool.run_tool(self.case, command, self.pool.settings.timeout * (RUNS + 1))


def time_processes(
    pool: DriverPool,
    all_series: Sequence[Series],
    budget: Budget,
    writer: SampleWriter,
    progress: Callable[[float], None],
) -> int:
    """Time the series in their drivers and as whole processes, and return the launches made."""
    generator = random.Random(pool.settings.seed)
    started, number = time.monotonic(), 0
    while alive := [series for series in all_series if not series.slot.failure]:
        elapsed = time.monotonic() - started
        late = elapsed * (number + 0.5) >= budget.seconds * number
        if number >= MIN_LAUNCHES and (number * RUNS >= budget.trials if budget.trials else late):
            break
        launch = Launch(pool, generator)
        launch.run([{series: calls_per_slice(series) for series in alive}], lambda: None)
        for series, _, timed in launch.slices:
            writer.write(series, number, 0, timed)
        whole = [series for series in alive if series.op in LOADS_FIRST]
        for series in generator.sample(whole, len(whole)):
            try:
                if not series.slot.failure:
                    _time_series(ProcessCommands(pool, series, number), number, generator, writer)
            except CaseFailure as failure:
                series.slot.failure = str(pool.logged(series.slot.case, failure))
            progress((time.monotonic() - started) / budget.seconds)
        number += 1
    return number


def _time_series(
    processes: ProcessCommands, launch: int, generator: random.Random, writer: SampleWriter
) -> None:
    commands = list(processes.commands().items())
    for op, command in generator.sample(commands, len(commands)):
        timed = processes.time(command)
        processes.series.launches.append((len(timed.ns), sum(timed.ns)))
        writer.write(processes.series, launch, 0, timed, op)
        if launch == 0:
            processes.check_result(command)


def _operations(case: Case, listed: list[str]) -> list[str]:
    for op in host_operations(case, listed):
        if op not in LOADS_FIRST:
            raise InputError(unknown("operation of a whole process", op, LOADS_FIRST))
    return listed + [LOADS_FIRST[op] for op in listed]


def _measure(context: MeasureContext) -> Measurement:
    slots = [Slot(index, *passed) for index, passed in enumerate(context.passed.items())]
    return time_slots(context, slots, Timer(time_processes, launchers=("", "tools")))


def _tabulate(context: TabulateContext) -> Results:
    """Add the shares of a whole process that the operation and loading its key take."""
    timings = trusted_timings(context)
    results = tabulate_timings(context, timings)
    found = {(timing.case, timing.op, timing.message_bytes): timing for timing in timings}
    for whole in timings:
        op = whole.op.removesuffix(PROCESS).removesuffix(COMMAND)
        if op != whole.op:
            parts = {
                "share_of_operation": found[whole.case, op, whole.message_bytes],
                "share_of_key_loading": found[whole.case, LOADS_FIRST[op], None],
            }
            for quantity, part in parts.items():
                results.tables.derived += derived_rows(whole, quantity, part, whole)
    return results


PROCESSES = Method(
    "processes",
    MethodRules(_operations, figures=("processes",)),
    _measure,
    _tabulate,
    tools=("tools",),
)
