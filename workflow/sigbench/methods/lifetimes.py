"""Whole lifetimes: each launch takes every key through the same periods, over the same rounds."""

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.choices import Field
from ..config.cases import Case
from ..config.method_rules import MethodRules
from ..store.measurement import Measurement
from ..timing.measurement import interleaving
from ..timing.schedule import MIN_LAUNCHES, Budget, Elapsed, Round, calls_per_slice, split
from ..timing.series import Series
from .lifetime_costs import LIFETIME_OPERATIONS, launch_rows, lifetime_rows, lifetimes_of
from .method import (
    MeasureContext,
    Method,
    Results,
    TabulateContext,
    host_operations,
)
from .timed import slots_with_control, tabulate_timings, time_slots, trusted_timings

ROUNDS = 16
# The share of the budget that goes to operations other than updates.
OTHERS_SHARE = 0.4
# A launch with fewer than MIN_SLICES slices is too short for what it costs to start.
MIN_SLICES, AIMED_LAUNCHES = 2, 8


class LifetimeSchedule:
    """Spreads a lifetime's updates over each launch, with the other operations between them."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def plan(self, all_series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        if so_far.leaves_no_launch(self.budget):
            return []
        count = min([ROUNDS, *filter(None, (series.lifetime_updates for series in all_series))])
        launches = max(MIN_LAUNCHES, min(AIMED_LAUNCHES, self.budget.launches))
        others = sum(not series.lifetime_updates for series in all_series)
        share_ns = OTHERS_SHARE * self.budget.seconds * 1e9 / launches / others
        calls = {series: self._calls(series, count, share_ns) for series in all_series}
        return [
            {series: by_round[i] for series, by_round in calls.items() if by_round[i]}
            for i in range(count)
        ]

    def _calls(self, series: Series, rounds: int, share_ns: float) -> list[int]:
        """List the calls that the series makes in each round.

        Updates are spread over all rounds. Any other series takes part in every 2^k-th, so that any
        two meet in all rounds of the slower.
        """
        if series.lifetime_updates:
            return split(series.lifetime_updates, rounds)
        calls = calls_per_slice(series)
        slices = max(1 if calls == 1 else MIN_SLICES, share_ns / (calls * series.cost))
        stride = 1
        while stride < rounds and rounds / stride > slices:
            stride *= 2
        return [calls if number % stride == 0 else 0 for number in range(rounds)]


def _operations(case: Case, listed: list[str]) -> list[str]:
    own = [op for op in LIFETIME_OPERATIONS if case.has_periods or op != "update"]
    return host_operations(case, list(dict.fromkeys((*own, *listed))))


def _measure(context: MeasureContext) -> Measurement:
    return time_slots(context, slots_with_control(context), interleaving(LifetimeSchedule))


def _tabulate(context: TabulateContext) -> Results:
    experiment = context.experiment
    results = tabulate_timings(context, trusted_timings(context))
    tables, timings = results.tables, results.evidence.timings
    for lifetime in lifetimes_of(experiment, timings, context.measurement.observations):
        tables.summary += lifetime_rows(lifetime, experiment.messages[0].size)
        tables.lifetimes += launch_rows(lifetime)
    one_time = {case.name for case in experiment.members if case.scheme.one_time}
    competitors = Field(tables.lifetimes, one_time)
    return Results(tables, replace(results.evidence, rows=tables.summary, lifetimes=competitors))


LIFETIMES = Method(
    "lifetimes",
    MethodRules(
        _operations,
        keys=("periods", "counted_on", "choice"),
        figures=("metrics", "map"),
        has_plain_costs=True,
    ),
    _measure,
    _tabulate,
    is_watched=True,
)
