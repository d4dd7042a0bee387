"""The estimators, on simulated machines whose true costs are known."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sigbench.analysis.statistics import Estimate, estimate, histogram, reduce_to_slices
from sigbench.analysis.verdicts import verdict


def slices(times):
    """Reduce to slices an array of times that is indexed by launch, round and call."""
    launch, round_number, _ = np.indices(times.shape).reshape(3, -1)
    samples = pd.DataFrame({"launch": launch, "round": round_number, "ns": times.ravel()})
    return reduce_to_slices(samples, "ns")


def drifting_pair(generator, launches, true_ratio):
    drift = np.exp(generator.normal(0, 0.3, (launches, 5, 1)))

    def times(cost):
        bias = np.exp(generator.normal(0, 0.008, (launches, 1, 1)))
        interrupted = 1 + 30 * (generator.random((launches, 5, 9)) < 0.03)
        return slices(cost * drift * bias * interrupted)

    return times(1000 * true_ratio), times(1000)


def test_the_median_interval_is_scipys_t_interval():
    logs = np.log([1.01, 0.98, 1.05, 1.02])
    found = estimate([slices(np.exp(logs).reshape(4, 1, 1))], [], "median")
    expected = np.exp(stats.ttest_1samp(logs, 0).confidence_interval(0.95))
    assert (found.low, found.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("launches", [3, 20])
def test_drift_cancels_and_the_interval_covers(launches):
    generator, covered = np.random.default_rng(launches), 0
    for _ in range(150):
        case, baseline = drifting_pair(generator, launches, 1.03)
        found = estimate([case], [baseline], "median")
        assert found.value == pytest.approx(1.03, rel=0.03)
        covered += found.low <= 1.03 <= found.high
    assert 135 <= covered < 150


def test_a_long_tail_is_estimated_by_its_mean_even_from_one_call_a_launch():
    generator = np.random.default_rng(1)
    found = [
        estimate([slices(generator.exponential(100, (40, 1, 1)))], [], "mean") for _ in range(150)
    ]
    assert np.mean([result.value for result in found]) == pytest.approx(100, rel=0.04)
    assert 133 <= sum(result.low <= 100 <= result.high for result in found) < 150


@pytest.mark.parametrize("statistic", ["median", "mean"])
def test_only_shared_rounds_are_compared_and_sides_are_sums(statistic):
    machine = np.array([1.0, 9.0]).reshape(1, 2, 1).repeat(3, axis=0)
    every_round, first_rounds = slices(10 * machine), slices(30 * machine[:, :1])
    share = estimate([first_rounds], [first_rounds, every_round], statistic)
    assert share.value == pytest.approx(0.75)
    assert estimate([first_rounds], [every_round.drop(first_rounds.index)], statistic) is None


def test_one_launch_gives_no_interval():
    assert math.isnan(estimate([slices(np.ones((1, 4, 4)))], [], "median").low)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (1.9, 2.1, "holds"),
        (1.0, 1.7, "differs"),
        (2.3, 2.4, "differs"),
        (1.7, 2.0, "inconclusive"),
        (1.0, 3.0, "inconclusive"),
        (math.nan, math.nan, "inconclusive"),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(Estimate(2, low, high, 5), 1.8, 2.2) == expected


def test_deviations_are_compared_within_slices_so_that_drift_is_left_out():
    generator = np.random.default_rng(2)
    drift = generator.normal(0, 500, (20, 5, 1))
    steady, unsteady = (
        slices(9000 + drift + generator.normal(0, s, (20, 5, 30))) for s in (10, 40)
    )
    found = estimate([steady], [unsteady], "sd")
    assert 0.22 < found.low < 0.25 < found.high < 0.28


def test_a_histogram_keeps_every_call():
    values = pd.Series(np.random.default_rng(3).integers(900, 5000, 1000))
    for low, high, calls in (bars := histogram(values)):
        assert calls == values.between(low, high, inclusive="left").sum()
    assert sum(calls for *_, calls in bars) == 1000
