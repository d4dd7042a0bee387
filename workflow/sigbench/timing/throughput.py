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

from ..checks.input_sets import Workload, workload_class
from ..config.cases import Case
from ..config.messages import Messages
from ..drivers.driver import Driver, Slice
from ..drivers.pool import Fleet
from ..errors import CaseFailure
from .samples import SampleWriter
from .schedule import FEWEST_LAUNCHES, Budget
from .series import Series

BATCH_NS = 40e6
MOST_CALLS = 5000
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
    fleet: Fleet,
    series: Sequence[Series],
    budget: Budget,
    writer: SampleWriter,
    progress: Callable[[float], None],
) -> int:
    generator = random.Random(fleet.settings.seed)
    by_case: dict[Case, list[Series]] = defaultdict(list)
    for one in series:
        by_case[one.slot.case].append(one)
    started, launch = time.monotonic(), 0
    while alive := [case for case, own in by_case.items() if not own[0].slot.failure]:
        late = (time.monotonic() - started) * (launch + 0.5) >= budget.seconds * launch
        if launch >= FEWEST_LAUNCHES and late:
            break
        for case in generator.sample(alive, len(alive)):
            try:
                with fleet.workers(
                    case, max(one.slot.workers or 1 for one in by_case[case])
                ) as drivers:
                    _run_launch(drivers, by_case[case], launch, generator, writer)
            except CaseFailure as failure:
                for one in by_case[case]:
                    one.slot.failure = str(fleet.logged(case, failure))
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
    workloads: dict[object, list[Workload]] = {}
    for one in series:
        if one.group not in workloads:
            kind, messages = workload_class(one.slot.case, one.op), one.messages or Messages(0, 0)
            workloads[one.group] = [
                kind(d, one.op, one.slot.material, messages, launch) for d in drivers
            ]
            for workload in workloads[one.group]:
                workload.driver.time(workload.name, [0] * max(1, _calls(one) // 10))
    with ThreadPoolExecutor(len(drivers)) as threads:
        for round_number in range(ROUNDS):
            for one in generator.sample(series, len(series)):
                batch = _time_batch(one, workloads[one.group][: one.slot.workers], threads)
                writer.write(one, launch, round_number, batch)


def _calls(series: Series) -> int:
    return max(1, min(MOST_CALLS, round(BATCH_NS / series.cost)))


def _time_batch(series: Series, workloads: list[Workload], threads: ThreadPoolExecutor) -> Slice:
    order = [call % len(workloads[0].items) for call in range(_calls(series))]
    disguised = [series.auditor.disguise(workload, order) for workload in workloads]
    requests = [
        threads.submit(workload.driver.time, workload.name, planted)
        for workload, (planted, _) in zip(workloads, disguised, strict=True)
    ]
    results = [request.result() for request in requests]
    first = min(result.started_ns for result in results)
    wall_ns = max(result.started_ns + result.wall_ns for result in results) - first
    calls = sum(len(result.ns) for result in results)
    # Only now, so that no audit takes a CPU from a worker.
    for workload, (planted, hidden), result in zip(workloads, disguised, results, strict=True):
        series.auditor.review(workload, planted, hidden, result)
    series.launches.append((calls, sum(sum(result.ns) for result in results) // len(results)))
    return Slice([round(wall_ns / calls)], None, None, wall_ns)
