"""Throughput: GNU parallel runs a case's workers, and 1 to all of them work at the same moment.

A sample is one batch: the host's time from the first request to the last reply, over all the
calls of all the workers. Starting the workers and loading their keys is not in it.
"""

import itertools
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from ..analysis.rows import derived_rows
from ..checks.input_sets import InputSet, input_set_class
from ..config.cases import Case
from ..config.messages import Messages
from ..config.method_rules import MethodRules
from ..drivers.driver import Driver, Slice
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, InputError
from ..files import Json
from ..store.measurement import Measurement
from ..store.rows import SummaryRow
from ..timing.measurement import Timer
from ..timing.samples import SampleWriter
from ..timing.schedule import MIN_LAUNCHES, Budget
from ..timing.series import Series, Slot
from .method import (
    MeasureContext,
    Method,
    Results,
    TabulateContext,
    host_operations,
)
from .timed import tabulate_timings, time_slots, trusted_timings

BATCH_NS = 40e6
MAX_CALLS = 5000
ROUNDS = 3
EVERY_COUNT_UP_TO = 8


def worker_counts(listed: tuple[int, ...]) -> list[int]:
    """One worker is always among them, since scaling is measured against it."""
    cpus = len(os.sched_getaffinity(0))
    usual = (
        n for n in range(1, cpus + 1) if n <= EVERY_COUNT_UP_TO or n == cpus or n & (n - 1) == 0
    )
    return sorted({1, *(listed or usual)})


def time_throughput(
    pool: DriverPool,
    series: Sequence[Series],
    budget: Budget,
    writer: SampleWriter,
    progress: Callable[[float], None],
) -> int:
    generator = random.Random(pool.settings.seed)
    by_case: dict[Case, list[Series]] = defaultdict(list)
    for one in series:
        by_case[one.slot.case].append(one)
    started, launch = time.monotonic(), 0
    while alive := [case for case, own in by_case.items() if not own[0].slot.failure]:
        late = (time.monotonic() - started) * (launch + 0.5) >= budget.seconds * launch
        if launch >= MIN_LAUNCHES and late:
            break
        for case in generator.sample(alive, len(alive)):
            try:
                with pool.workers(
                    case, max(one.slot.workers or 1 for one in by_case[case])
                ) as drivers:
                    _run_launch(drivers, by_case[case], launch, generator, writer)
            except CaseFailure as failure:
                for one in by_case[case]:
                    one.slot.failure = str(pool.logged(case, failure))
            progress((time.monotonic() - started) / budget.seconds)
        launch += 1
    return launch


def _run_launch(
    drivers: list[Driver],
    series: list[Series],
    launch: int,
    generator: random.Random,
    writer: SampleWriter,
) -> None:
    input_sets: dict[object, list[InputSet]] = {}
    for one in series:
        if one.group not in input_sets:
            kind, messages = input_set_class(one.slot.case, one.op), one.messages or Messages(0, 0)
            input_sets[one.group] = [
                kind(d, one.op, one.slot.inputs, messages, launch) for d in drivers
            ]
            for input_set in input_sets[one.group]:
                input_set.driver.time(input_set.name, [0] * max(1, _calls(one) // 10))
    with ThreadPoolExecutor(len(drivers)) as threads:
        for round_number in range(ROUNDS):
            for one in generator.sample(series, len(series)):
                batch = _time_batch(one, input_sets[one.group][: one.slot.workers], threads)
                writer.write(one, launch, round_number, batch)


def _calls(series: Series) -> int:
    return max(1, min(MAX_CALLS, round(BATCH_NS / series.cost)))


def _time_batch(series: Series, input_sets: list[InputSet], threads: ThreadPoolExecutor) -> Slice:
    order = [call % len(input_sets[0].items) for call in range(_calls(series))]
    disguised = [series.spot_checker.disguise(input_set, order) for input_set in input_sets]
    requests = [
        threads.submit(input_set.driver.time, input_set.name, planted)
        for input_set, (planted, _) in zip(input_sets, disguised, strict=True)
    ]
    results = [request.result() for request in requests]
    first = min(result.started_ns for result in results)
    wall_ns = max(result.started_ns + result.wall_ns for result in results) - first
    calls = sum(len(result.ns) for result in results)
    # Only now, so that no audit takes a CPU from a worker.
    for input_set, (planted, hidden), result in zip(input_sets, disguised, results, strict=True):
        series.spot_checker.review(input_set, planted, hidden, result)
    series.launches.append((calls, sum(sum(result.ns) for result in results) // len(results)))
    return Slice([round(wall_ns / calls)], None, None, wall_ns)


def _operations(case: Case, listed: list[str]) -> list[str]:
    for op in host_operations(case, listed):
        if case.scheme.operation(op).untimed_step:
            raise InputError(f"{op} of {case} has an untimed step, and so no throughput of its own")
    return listed


def _measure(context: MeasureContext) -> Measurement:
    grid = itertools.product(context.passed, worker_counts(context.experiment.workers))
    slots = [
        Slot(index, case, context.passed[case], workers=workers)
        for index, (case, workers) in enumerate(grid)
    ]
    return time_slots(context, slots, Timer(time_throughput, launchers=("tools",), pinned=False))


def _as_rate(row: SummaryRow) -> SummaryRow:
    """Turn nanoseconds per call into calls per second, which swaps the ends of each range."""
    opposite = {"ci_low": "ci_high", "minimum": "maximum", "q1": "q3", "mean_low": "mean_high"}
    opposite |= {high: low for low, high in opposite.items()}
    opposite |= {middle: middle for middle in ("mean", "median", "q2")}
    inverted: Json = {column: 1e9 / getattr(row, other) for column, other in opposite.items()}
    return replace(row, **inverted, metric="per_second", sd=None, total=None, p99=None)


def _tabulate(context: TabulateContext) -> Results:
    """Give rates in place of times, and add each number of workers' scaling efficiency."""
    timings = trusted_timings(context)
    results = tabulate_timings(context, timings)
    tables = results.tables
    tables.summary = [_as_rate(row) if row.workers else row for row in tables.summary]
    single = {(t.case, t.op, t.message_bytes): t for t in timings if t.workers == 1}
    for timing in timings:
        if timing.workers and timing.workers > 1:
            alone = single[timing.case, timing.op, timing.message_bytes]
            tables.derived += derived_rows(
                timing, "scaling_efficiency", alone, timing, timing.workers
            )
    return results


THROUGHPUT = Method(
    "throughput",
    MethodRules(_operations, keys=("workers",), figures=("throughput",)),
    _measure,
    _tabulate,
    tools=("tools",),
)
