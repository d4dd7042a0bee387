"""Throughput: GNU parallel runs a case's workers, and 1 to all of them work at the same moment.

A sample is one batch: the host's time from the first request to the last reply, over all the
calls of all the workers. Starting the workers and loading their keys is not in it.
"""

import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..checks.input_sets import InputSet, input_set_class
from ..config.cases import Case
from ..config.messages import Messages
from ..drivers.driver import Driver, Slice
from ..drivers.pool import DriverPool
from ..errors import CaseFailure
from .samples import SampleWriter
from .schedule import MIN_LAUNCHES, Budget
from .series import Series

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
                kind(d, one.op, one.slot.material, messages, launch) for d in drivers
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
