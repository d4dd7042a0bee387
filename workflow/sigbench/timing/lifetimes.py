"""Whole lifetimes: each launch takes every key through the same periods, over the same rounds."""

from collections.abc import Sequence

from .schedule import MIN_LAUNCHES, Budget, Elapsed, Round, calls_a_slice, split
from .series import Series

ROUNDS = 16
# Of the budget, for operations other than updates.
OTHERS_SHARE = 0.4
# A launch with fewer is too short for what it costs to start.
MIN_SLICES, AIMED_LAUNCHES = 2, 8


class LifetimeSchedule:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def plan(self, series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        if so_far.leaves_no_launch(self.budget):
            return []
        count = min([ROUNDS, *filter(None, (one.lifetime_updates for one in series))])
        launches = max(MIN_LAUNCHES, min(AIMED_LAUNCHES, self.budget.launches))
        others = sum(not one.lifetime_updates for one in series)
        share_ns = OTHERS_SHARE * self.budget.seconds * 1e9 / launches / others
        calls = {one: self._calls(one, count, share_ns) for one in series}
        return [{one: c[i] for one, c in calls.items() if c[i]} for i in range(count)]

    def _calls(self, series: Series, rounds: int, share_ns: float) -> list[int]:
        """It takes every 2^k-th round, so any two series meet in all rounds of the slower."""
        if series.lifetime_updates:
            return split(series.lifetime_updates, rounds)
        calls = calls_a_slice(series)
        slices = max(1 if calls == 1 else MIN_SLICES, share_ns / (calls * series.cost))
        stride = 1
        while stride < rounds and rounds / stride > slices:
            stride *= 2
        return [calls * (number % stride == 0) for number in range(rounds)]
