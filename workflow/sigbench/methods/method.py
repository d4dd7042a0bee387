"""What a method is: one way to measure checked cases, and to turn that into rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..analysis.verdicts import Evidence
from ..checks.inputs import CaseInputs
from ..checks.result import CheckRequest
from ..config.cases import Case
from ..config.experiments import Experiment
from ..config.hardware import Hardware
from ..config.method_rules import MethodRules
from ..config.settings import Settings
from ..config.studies import Study
from ..drivers.pool import DriverPool
from ..errors import InputError
from ..store.measurement import Measurement, Observation
from ..store.rows import Tables


@dataclass(frozen=True)
class MeasureContext:
    """What a method measures. Only cases that have passed their checks are in it."""

    title: str
    experiment: Experiment
    settings: Settings
    pool: DriverPool
    # By case: the inputs that its checks made, what they observed, and what they were asked.
    passed: Mapping[Case, CaseInputs]
    observations: Mapping[Case, list[Observation]]
    requests: Mapping[Case, CheckRequest]
    # Where the raw samples go.
    samples: IO[bytes]
    # The cases to time, in order and perhaps repeated, if a command has named them.
    lineup: Sequence[Case] | None = None
    # For the progress bar: the seconds of the run's other jobs that are done, and that are to come.
    seconds_around: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class TabulateContext:
    """What a method turns into rows."""

    study: Study
    experiment: Experiment
    hardware: Hardware
    measurement: Measurement
    samples: Path
    # By name: the cases that have failed no check. Only these get rows.
    trusted: Mapping[str, Case]

    def observed(self) -> list[tuple[Case, Observation]]:
        """List the observations of the trusted cases."""
        observations = self.measurement.observations
        return [(case, seen) for name, case in self.trusted.items() for seen in observations[name]]


@dataclass(frozen=True)
class Results:
    """The outcome of one job: its rows, and what claims about it may rest on."""

    tables: Tables
    evidence: Evidence


@dataclass(frozen=True)
class Method:
    name: str
    rules: MethodRules
    # The measurement that it returns has the observations of each case that it was given.
    measure: Callable[[MeasureContext], Measurement]
    tabulate: Callable[[TabulateContext], Results]
    # True if it needs a quiet machine. Others run side by side.
    exclusive: bool = True
    # True if its results are the same on every machine. It then runs where Snakemake does, even
    # with a cluster, and `sigbench check` runs it too, as it ends in a verdict on the case.
    is_portable: bool = False
    # The environments that it needs, beside those of the drivers.
    tools: tuple[str, ...] = ()
    # True if it runs on the profiles that simulate a chip, and on no others.
    on_chip: bool = False
    # True if `compare --revs` and `nightly` watch the cases of its experiments.
    is_watched: bool = False


def require_host(case: Case) -> None:
    if case.implementation.is_firmware:
        raise firmware_mismatch(case)


def firmware_mismatch(case: Case) -> InputError:
    return InputError(f"firmware needs method: simulated, and that takes nothing else ({case})")


def listed_operations(case: Case, listed: list[str]) -> list[str]:
    """Return the operations that a study lists, after checking that the case has them."""
    if not (listed or case.kind.has_key_pairs or case.kind.never_timed):
        listed = list(case.kind.operations)
    if not listed:
        raise InputError("the key 'operations' is missing")
    for op in listed:
        case.require_timed(op)
    return listed


def host_operations(case: Case, listed: list[str]) -> list[str]:
    """Return the listed operations, for a method that cannot run firmware."""
    require_host(case)
    return listed_operations(case, listed)


def only_operation(method: str, op: str) -> Callable[[Case, list[str]], list[str]]:
    """Make the rule of a method that always measures the same operation."""

    def operations(case: Case, listed: list[str]) -> list[str]:
        require_host(case)
        if listed:
            raise InputError(f"the method {method} has its own operation, so list none")
        case.require_operation(op)
        return [op]

    return operations
