"""Runs a driver under a tool, collects the tool's reports, and starts again after a crash."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol, Self

from ..builds.targets import for_target
from ..checks.keys import derive_seed
from ..config.cases import Case
from ..drivers.driver import Driver, Fields, Outcome, Refusal
from ..drivers.pool import DriverPool, Installed
from ..errors import CaseFailure, MachineError
from .faults import Fault, Sources

# The tools make code 2 to 200 times as slow.
TIMEOUT_FACTOR = 5


class Tool(Protocol):
    name: str
    # The target that builds its driver, and the environment that has its program, if any.
    target: str
    environment: str

    def command(self, installed: Installed, case: Case) -> list[str]:
        """Return the command to put before the driver. It writes to files named report.*."""

    def faults(self, text: str, sources: Sources, installed: Installed) -> Iterator[Fault]:
        """Parse what the tool has added to its report during one request."""


class Watch:
    """A case's driver under a tool. Use it in a `with` block, which ends the driver."""

    def __init__(self, pool: DriverPool, case: Case, tool: Tool) -> None:
        """Build the driver for the tool. Raise CaseFailure if that fails."""
        self.pool, self.tool = pool, tool
        # The operations' own timeouts are taken from the driver, since `perform` may want less.
        operations = case.scheme.operations
        self._timeouts = {name: op.timeout for name, op in operations.items()}
        untimed = {name: replace(op, timeout=0) for name, op in operations.items()}
        self.case = replace(
            case,
            scheme=replace(case.scheme, operations=untimed),
            implementation=for_target(case.implementation, tool.target),
        )
        self.installed = pool.installed(self.case.implementation)
        self.sources = Sources(self.case.implementation, self.installed.build.folder)
        self.faults: list[Fault] = []
        # By operation: how many calls got a reply, and the last reason why one got no outputs.
        self.completed: Counter[str] = Counter()
        self.failures: dict[str, str] = {}
        self.crashes = 0
        # The crashes and hangs that the tool has said nothing about.
        self.unexplained: list[str] = []
        self.has_hung = False
        self._driver: Driver | None = None
        self._exits = ExitStack()
        self._offsets: dict[Path, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if error:
            self._kill(error)
            return
        # A tool that has reported something may end with any status. Leaks are reported now.
        with suppress(CaseFailure):
            self._exits.close()
        self._collect("")
        self._remove_reports()

    def perform(
        self, op: str, inputs: Fields, activity: str, timeout: float | None = None
    ) -> Outcome | None:
        """Perform an operation. Return None if the driver refuses it, crashes or has hung."""
        if self.has_hung:
            return None
        driver = self._driver or self._start()
        usual = max(self.pool.settings.timeout, self._timeouts.get(op, 0))
        driver.timeout = timeout or usual * TIMEOUT_FACTOR
        outcome = None
        try:
            outcome = driver.perform(op, inputs)
            self.completed[op] += 1
        except Refusal as refusal:
            self.failures[op] = refusal.cause
        except CaseFailure as failure:
            self.failures[op] = failure.cause
            self._crashed(failure, activity)
            return None
        self._collect(activity)
        return outcome

    def _start(self) -> Driver:
        pool, command = self.pool, self.tool.command(self.installed, self.case)
        self._remove_reports()
        try:
            started = pool.driver_under(self.case, self.tool.environment, command)
            driver = self._exits.enter_context(started)
            driver.open(derive_seed("audit", pool.settings.seed, self.crashes))
        except CaseFailure as failure:
            self._kill(failure)
            self._collect("starting")
            raise MachineError(f"{self.tool.name} could not run the driver: {failure}") from None
        self._driver = driver
        self._collect("starting")
        return driver

    def _crashed(self, failure: CaseFailure, activity: str) -> None:
        self._kill(failure)
        self.crashes += 1
        self.has_hung = failure.cause.startswith("hung")
        if not self._collect(activity) or self.has_hung:
            self.unexplained.append(f"{failure.cause} (while {activity})")

    def _kill(self, error: BaseException) -> None:
        self._driver = None
        self._exits.__exit__(type(error), error, None)

    def _reports(self) -> list[Path]:
        launcher = self.pool.launcher(self.case.implementation, tools=self.tool.environment)
        return sorted(launcher.folder.glob("report.*"))

    def _remove_reports(self) -> None:
        for path in self._reports():
            path.unlink()
        self._offsets.clear()

    def _collect(self, activity: str) -> bool:
        """Read what the tool has reported since the last call. Return whether there was a fault."""
        known = len(self.faults)
        for path in self._reports():
            with path.open("rb") as report:
                report.seek(self._offsets.get(path, 0))
                added = report.read()
                self._offsets[path] = report.tell()
            if added:
                self.pool.log(self.case).write(added)
            faults = self.tool.faults(added.decode(errors="replace"), self.sources, self.installed)
            self.faults += [replace(fault, activity=fault.activity or activity) for fault in faults]
        return len(self.faults) > known
