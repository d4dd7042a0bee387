"""Decides, before each launch, how many calls each series makes in each of its rounds.

Nothing in a launch depends on that launch's own times, so a lucky call never earns another.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .series import Series

SLICE_NS = 12e6
# More calls would not steady a median further, and each costs a microsecond or two to report.
MAX_CALLS_A_SLICE = 300
# Each loaded key must also be freed, which takes a good part of the time that loading does.
MAX_LOADS_A_SLICE = 50
# An untimed step, such as a fresh key, may take many times as long as the call.
MAX_PREPARED_A_SLICE = 24
MIN_LAUNCHES = 3
MIN_ROUNDS = 2
# A long-tailed series gets this many shares of the time until its mean is precise enough.
LONG_TAIL_SHARES = 8
# About what it takes to start a C driver, load its inputs, warm it up and end it.
LAUNCH_SECONDS = 0.025

Round = dict[Series, int]


@dataclass(frozen=True)
class Budget:
    seconds: float
    launches: int
    precision: float
    # A fixed number of calls for every series, however long they take.
    trials: int | None = None
    # Fewer launches are made, where starting them would take more than this share of the time.
    overhead: float = 0.045


@dataclass
class Elapsed:
    launches: int = 0
    seconds: float = 0
    # The part of those that went to starting and ending processes.
    launching: float = 0

    def leaves_no_launch(self, budget: Budget) -> bool:
        """For launches that all take about the same time."""
        done = self.launches
        return done >= MIN_LAUNCHES and (
            done >= budget.launches or self.seconds * (done + 1) / done > budget.seconds
        )


class Schedule(Protocol):
    def plan(self, series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        """The rounds of the next launch. Empty when the measurement is complete."""


def calls_a_slice(series: Series) -> int:
    most = MAX_LOADS_A_SLICE if series.op.startswith("load_") else MAX_CALLS_A_SLICE
    most = MAX_PREPARED_A_SLICE if series.untimed_step else most
    return max(1, min(most, round(SLICE_NS / series.cost)))


class TimedSchedule:
    """Each series gets about the same time. One whose single call is longer than a slice sits
    out rounds. It takes every 2^k-th, so any two series meet in all rounds of the slower."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.next_round = 0

    def _stride(self, series: Series) -> int:
        if series.op.startswith("load_") and series.cost * MAX_LOADS_A_SLICE < SLICE_NS / 4:
            # Asking for so short a slice takes about as long as the slice.
            return 2
        hungry = series.long_tail and series.rough_precision > self.budget.precision
        share_ns = SLICE_NS * (LONG_TAIL_SHARES if hungry else 1)
        return 1 << max(0, round(math.log2(series.cost / share_ns)))

    def plan(self, series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        budget = self.budget
        slots = len({one.slot for one in series})
        overhead = so_far.launching / so_far.launches if so_far.launches else LAUNCH_SECONDS * slots
        remaining = budget.seconds - so_far.seconds
        shortest = max(budget.seconds / budget.launches, overhead / budget.overhead)
        to_come = max(round(remaining / shortest), MIN_LAUNCHES - so_far.launches)
        if to_come > 0:
            strides = {one: self._stride(one) for one in series}
            round_ns = sum(calls_a_slice(one) * one.cost / strides[one] for one in series)
            rounds = max(MIN_ROUNDS, round((remaining / to_come - overhead) * 1e9 / round_ns))
            first, self.next_round = self.next_round, self.next_round + rounds
            return [
                {one: calls_a_slice(one) for one in series if number % strides[one] == 0}
                for number in range(first, self.next_round)
            ]
        lacking = [one for one in series if len(one.launches) < MIN_LAUNCHES]
        if not lacking:
            return []
        # With all the faster series, so that any two still meet in enough launches.
        slowest = max(one.cost for one in lacking)
        return [{one: calls_a_slice(one) for one in series if one.cost <= slowest}]


class CountedSchedule:
    """Every series makes the same calls in the same rounds, to an exact total."""

    def __init__(self, trials: int, launches: int) -> None:
        self.quotas = split(trials, min(trials, launches))

    def plan(self, series: Sequence[Series], so_far: Elapsed) -> list[Round]:
        if so_far.launches >= len(self.quotas):
            return []
        quota = self.quotas[so_far.launches]
        fewest_calls = min(calls_a_slice(one) for one in series)
        rounds = min(quota, max(MIN_ROUNDS, math.ceil(quota / fewest_calls)))
        return [dict.fromkeys(series, calls) for calls in split(quota, rounds)]


def split(total: int, parts: int) -> list[int]:
    """As evenly as can be, and with something in the first part."""
    edges = [-(-total * index // parts) for index in range(parts + 1)]
    return [end - start for start, end in itertools.pairwise(edges)]


def schedule_for(budget: Budget) -> Schedule:
    if budget.trials:
        return CountedSchedule(budget.trials, budget.launches)
    return TimedSchedule(budget)
