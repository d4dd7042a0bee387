"""Measures checked cases against each other, launch after launch, until the budget is spent."""

import datetime
import itertools
import random
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import IO

from ..checks.inputs import series_name
from ..checks.runner import check_row, timed_series
from ..checks.spot_checks import SpotChecker
from ..config.messages import Messages
from ..drivers.pool import DriverPool
from ..errors import CaseFailure
from ..files import Json
from .interleaving import Launch
from .lifetimes import LifetimeSchedule
from .loads import LoadSchedule
from .machine import alone, describe_machine
from .processes import time_processes
from .samples import SampleWriter
from .schedule import Budget, Elapsed, Schedule, schedule_for
from .series import Series, Slot
from .throughput import time_throughput

Progress = Callable[[float], None]


def make_series(
    slot: Slot, operations: tuple[str, ...], sizes: tuple[Messages, ...]
) -> list[Series]:
    # The audits' choices are not seeded, so that no driver can know them.
    return [
        Series(
            slot,
            op,
            messages,
            slot.material.costs[series_name(op, messages)],
            SpotChecker(random.Random()),
        )
        for op, messages in timed_series(operations, sizes)
    ]


def measure(
    pool: DriverPool,
    series: Sequence[Series],
    budget: Budget,
    samples: IO[bytes],
    progress: Progress,
    method: str = "interleaved",
) -> Json:
    """Writes the samples, and returns the record of the measurement.

    `progress` is given the share that is done. The samples of a slot that fails midway stay in
    the file; the record says which those are.
    """
    slots = list(dict.fromkeys(one.slot for one in series))
    writer = SampleWriter(samples)
    # Those that exist were started before this process was pinned.
    pool.stop_launchers()
    timed = method in METHODS
    with alone(pool.hardware.cpu, pin=method != "throughput") if timed else nullcontext() as cpu:
        began, started = datetime.datetime.now(datetime.UTC), time.monotonic()
        try:
            _start_launchers(pool, slots, method)
            launches = METHODS[method](pool, series, budget, writer, progress) if timed else 0
        finally:
            pool.stop_launchers()
            writer.close()
    _conclude_audits(pool, series)
    return {
        "started": began.isoformat(timespec="seconds"),
        "seconds": round(time.monotonic() - started, 3),
        "timed_seconds": round(sum(t for one in series for _, t in one.launches) / 1e9, 3),
        "launches": launches,
        "machine": describe_machine(cpu),
        "implementations": pool.provenance(),
        "slots": [slot.to_json() for slot in slots],
        "checks": [_audit_row(slot, series) for slot in slots],
    }


def _start_launchers(pool: DriverPool, slots: list[Slot], method: str) -> None:
    """Before the budget begins to run."""
    kinds = {"processes": ("", "tools"), "throughput": ("tools",)}.get(method, ("",))
    for slot, tools in itertools.product(slots, kinds):
        # Waiting for it says why it failed.
        with suppress(CaseFailure):
            pool.start_launcher(slot.case.implementation, tools)
    for slot in slots:
        try:
            for tools in kinds:
                pool.launcher(slot.case.implementation, tools=tools)
        except CaseFailure as failure:
            slot.failure = str(failure)


def _interleave(
    make_schedule: Callable[[Budget], Schedule],
    pool: DriverPool,
    series: Sequence[Series],
    budget: Budget,
    writer: SampleWriter,
    progress: Progress,
) -> int:
    schedule, so_far = make_schedule(budget), Elapsed()
    generator = random.Random(pool.settings.seed)
    started = time.monotonic()

    def after_slice() -> None:
        by_time = (time.monotonic() - started) / budget.seconds
        progress(so_far.launches / budget.launches if budget.trials else by_time)

    while (alive := [one for one in series if not one.slot.failure]) and (
        rounds := schedule.plan(alive, so_far)
    ):
        launch = Launch(pool, generator)
        launch.run(rounds, after_slice)
        for one, round_number, timed in launch.slices:
            writer.write(one, so_far.launches, round_number, timed)
        so_far.launches += 1
        so_far.launching += launch.launching_seconds
        so_far.seconds = time.monotonic() - started
    return so_far.launches


# Each returns the number of launches that it made. Other methods time nothing.
METHODS: dict[
    str, Callable[[DriverPool, Sequence[Series], Budget, SampleWriter, Progress], int]
] = {
    "interleaved": partial(_interleave, schedule_for),
    "loads": partial(_interleave, LoadSchedule),
    "lifetimes": partial(_interleave, LifetimeSchedule),
    "processes": time_processes,
    "throughput": time_throughput,
}


def _conclude_audits(pool: DriverPool, series: Sequence[Series]) -> None:
    for one in series:
        try:
            one.spot_checker.conclude(one.op, untimed_step=one.untimed_step)
        except CaseFailure as failure:
            one.slot.failure = one.slot.failure or str(pool.logged(one.slot.case, failure))


def _audit_row(slot: Slot, series: Sequence[Series]) -> Json:
    if slot.failure:
        return check_row(slot.case, "measuring", "failed", slot.failure)
    spot_checkers = [one.spot_checker for one in series if one.slot is slot]
    audited, planted = sum(a.audited for a in spot_checkers), sum(a.planted for a in spot_checkers)
    detail = f"{audited} timed results audited, {planted} planted invalid inputs rejected"
    return check_row(slot.case, "measuring", "passed", detail)
