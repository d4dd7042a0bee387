"""Loads of many lines, each with a fresh key: which fit the budget, and how they are interleaved.

Every load runs whole in a process of its own. All spread their lines over the same rounds, so a
long load and a short one see the same machine.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ..analysis.statistics import spread
from ..analysis.timings import Timing
from ..checks.context import SLOWEST_PROBED_KEYGEN_NS
from ..checks.input_sets import Line
from ..checks.inputs import CaseInputs, series_name
from ..checks.probe import probe
from ..config.cases import Case
from ..config.messages import Messages
from ..config.method_rules import MethodRules
from ..drivers.pool import DriverPool
from ..errors import CaseFailure
from ..store.measurement import Measurement
from ..store.operations import LINE
from ..store.rows import Origin
from ..timing.machine import alone
from ..timing.measurement import interleaving
from ..timing.schedule import MIN_LAUNCHES, SLICE_NS, Budget, Elapsed, Round, split
from ..timing.series import Series, Slot
from .method import (
    MeasureContext,
    Method,
    Results,
    TabulateContext,
    only_operation,
)
from .timed import budget_of, tabulate_timings, time_slots, trusted_timings

# The share of the budget that is kept for cases too slow for even the shortest load.
SAMPLE_SHARE = 0.25
MIN_SAMPLED_LINES = 2


def line_costs(
    pool: DriverPool, passed: Mapping[Case, CaseInputs], sizes: Sequence[Messages]
) -> dict[Case, float]:
    """Estimate the nanoseconds that a line takes in each case.

    The cases are probed again, since the checks ran side by side, and perhaps on another machine.
    """
    costs = {}
    with alone(pool.hardware.cpu):
        for case, inputs in passed.items():
            known = [inputs.costs[series_name(LINE, messages)] for messages in sizes]
            if max(known) <= SLOWEST_PROBED_KEYGEN_NS:
                # A driver that fails here does so again when it is measured, which reports it.
                with suppress(CaseFailure), pool.driver(case) as driver:
                    lines = [Line(driver, LINE, inputs, messages, 0) for messages in sizes]
                    known = [probe(line, random.Random(pool.settings.seed)) for line in lines]
            costs[case] = sum(known)
    return costs


def affordable_loads(
    costs: Mapping[Case, float], lines: Sequence[int], budget: Budget
) -> list[tuple[Case, int]]:
    """Choose the loads that fit the budget, as pairs of a case and a number of lines.

    The baseline's loads come first, and then the cheapest. A case for which none fits gets a few
    lines, from which its loads are extrapolated.
    """
    launch_ns = budget.seconds * 1e9 / MIN_LAUNCHES
    left, chosen = launch_ns * (1 - SAMPLE_SHARE), []
    wanted = [(case, count) for case in costs for count in lines]
    wanted.sort(key=lambda load: (load[0] != next(iter(costs)), costs[load[0]] * load[1]))
    for case, count in wanted:
        if costs[case] * count <= left or budget.trials:
            left -= costs[case] * count
            chosen.append((case, count))
    sampled = [case for case in costs if (case, lines[0]) not in chosen]
    for case in sampled:
        count = max(MIN_SAMPLED_LINES, int(launch_ns * SAMPLE_SHARE / len(sampled) / costs[case]))
        chosen.append((case, min(count, lines[0])))
    return sorted(chosen, key=lambda load: (list(costs).index(load[0]), load[1]))


class LoadSchedule:
    """Runs each load once per launch, with the lines of all loads spread over the same rounds."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def plan(self, all_series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        if so_far.leaves_no_launch(self.budget):
            return []
        lines = {series: series.slot.lines or 1 for series in all_series}
        longest_ns = max(min(series.cost, SLICE_NS) * count for series, count in lines.items())
        rounds = math.ceil(longest_ns / (4 * SLICE_NS))
        shares = {series: split(count, rounds) for series, count in lines.items()}
        return [
            {series: by_round[i] for series, by_round in shares.items() if by_round[i]}
            for i in range(rounds)
        ]


def _measure(context: MeasureContext) -> Measurement:
    experiment = context.experiment
    costs = line_costs(context.pool, context.passed, experiment.messages)
    loads = affordable_loads(costs, experiment.lines, budget_of(context))
    slots = [
        Slot(index, case, context.passed[case], lines=lines)
        for index, (case, lines) in enumerate(loads)
    ]
    return time_slots(context, slots, interleaving(LoadSchedule))


def whole_loads(timings: Sequence[Timing], loads: Sequence[int]) -> Iterator[Timing]:
    """Turn the times of single lines into those of whole loads.

    A load that was not run is extrapolated from the longest that was.
    """
    for case in dict.fromkeys(timing.case for timing in timings):
        run = {timing.lines or 0: timing for timing in timings if timing.case == case}
        for lines in loads:
            timing = run.get(lines, run[max(run)])
            slices = timing.slices["ns"].copy()
            slices["total"] *= lines
            slices["median"] = slices["total"] / slices["n"]
            launches = slices.groupby(level="launch")[["n", "total"]].sum()
            totals = spread(launches["total"] / launches["n"]) | {"n": int(slices["n"].sum())}
            yield replace(
                timing,
                lines=lines,
                kind=Origin.MEASURED if lines in run else Origin.EXTRAPOLATED,
                slices={"ns": slices},
                spread={"ns": totals},
            )


def _tabulate(context: TabulateContext) -> Results:
    loads = whole_loads(trusted_timings(context), context.experiment.lines)
    return tabulate_timings(context, list(loads))


LOADS = Method(
    "loads",
    MethodRules(only_operation("loads", LINE), keys=("lines",), figures=("loads",)),
    _measure,
    _tabulate,
)
