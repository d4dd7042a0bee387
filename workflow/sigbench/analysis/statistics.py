"""Estimates and their 95% intervals. The launch is the unit, since each has a bias of its own.

A series comes as its slices: a frame with the index (launch, round) and the columns n, total,
median and sd. docs/method.md explains the choices.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..files import Json
from .arrays import np, npt, pd, special

CONFIDENCE = 0.95
QUANTILES = {"minimum": 0, "q1": 0.25, "q2": 0.5, "q3": 0.75, "p99": 0.99, "maximum": 1}
BINS_PER_OCTAVE = 128

Launches: TypeAlias = "npt.NDArray[np.float64]"


@dataclass(frozen=True)
class Estimate:
    value: float
    # The ends of the interval are NaN if there is only one launch.
    low: float
    high: float
    launches: int


def reduce_to_slices(samples: pd.DataFrame, metric: str) -> pd.DataFrame:
    """Summarise the samples of each launch and round in one row."""
    values = samples.groupby(["launch", "round"])[metric]
    return pd.DataFrame(
        {"n": values.size(), "total": values.sum(), "median": values.median(), "sd": values.std()}
    )


def estimate(
    numerator: Sequence[pd.DataFrame],
    denominator: Sequence[pd.DataFrame],
    statistic: str,
    confidence: float = CONFIDENCE,
) -> Estimate | None:
    """Estimate the sum of some costs over the sum of others, from the rounds that all share.

    Without a denominator, estimate the cost itself. Return None if they share no round.
    """
    if statistic == "sd":
        # Use the deviation within each slice, which shows how the calls vary, and not how the
        # machine's speed does.
        numerator, denominator = (
            [slices[slices["sd"] > 0].assign(median=lambda kept: kept["sd"]) for slices in side]
            for side in (numerator, denominator)
        )
    indexes = [slices.index for slices in (*numerator, *denominator)]
    shared = functools.reduce(lambda left, right: left.intersection(right), indexes)
    if shared.empty:
        return None
    sides = [
        [slices if slices.index.equals(shared) else slices.loc[shared] for slices in side]
        for side in (numerator, denominator)
    ]
    return _with_interval(*(_by_means if statistic == "mean" else _by_medians)(*sides), confidence)


def by_launch(slices: pd.DataFrame, statistic: str) -> Launches:
    """Give each launch a cost, such that their mean is the estimate and their spread its error."""
    centre, deviations = (_by_means if statistic == "mean" else _by_medians)([slices], [])
    costs: Launches = math.exp(centre) * (1 + len(deviations) * deviations)
    return costs


def of_launches(
    numerator: Launches, denominator: Launches | None = None, confidence: float = CONFIDENCE
) -> Estimate:
    """Estimate the mean of the launches' costs, or the ratio of two means of the same launches."""
    below = np.ones_like(numerator) if denominator is None else denominator
    deviations = numerator / numerator.sum() - below / below.sum()
    return _with_interval(math.log(numerator.sum() / below.sum()), deviations, confidence)


def _with_interval(centre: float, deviations: Launches, confidence: float) -> Estimate:
    """Make an estimate from its logarithm and each launch's deviation, with a t interval."""
    launches = len(deviations)
    half_width = math.nan
    if launches > 1:
        standard_error = math.sqrt(launches / (launches - 1) * float((deviations**2).sum()))
        half_width = float(special.stdtrit(launches - 1, (1 + confidence) / 2)) * standard_error
    low, high = math.exp(centre - half_width), math.exp(centre + half_width)
    return Estimate(math.exp(centre), low, high, launches)


def widened(found: Estimate, variance: float) -> Estimate:
    """Widen an interval by an independent error, given as the variance of the value's logarithm."""
    if not variance:
        return found
    added = float(special.ndtri((1 + CONFIDENCE) / 2)) * math.sqrt(variance)
    factor = math.exp(math.hypot(math.log(found.high / found.value), added))
    return Estimate(found.value, found.value / factor, found.value * factor, found.launches)


def _by_medians(
    numerator: list[pd.DataFrame], denominator: list[pd.DataFrame]
) -> tuple[float, Launches]:
    """Return the mean of the launches' median log ratios, and each launch's share of its error."""
    ratios = np.sum([slices["median"].to_numpy() for slices in numerator], axis=0)
    if denominator:
        ratios = ratios / np.sum([slices["median"].to_numpy() for slices in denominator], axis=0)
    logs = pd.Series(np.log(ratios)).groupby(_launch_of(numerator[0])).median().to_numpy()
    return float(logs.mean()), (logs - logs.mean()) / len(logs)


def _by_means(
    numerator: list[pd.DataFrame], denominator: list[pd.DataFrame]
) -> tuple[float, Launches]:
    """Return the log ratio of pooled means, and each launch's share of its error.

    The shares come from the delta method, because logs of launch means would be biased low.
    """
    centre, deviations = _log_of_means(numerator)
    if denominator:
        other_centre, other_deviations = _log_of_means(denominator)
        return centre - other_centre, deviations - other_deviations
    return centre, deviations


def _log_of_means(side: list[pd.DataFrame]) -> tuple[float, Launches]:
    total, deviations = 0.0, []
    for slices in side:
        launch = _launch_of(slices)
        calls, sums = (np.bincount(launch, slices[name].to_numpy()) for name in ("n", "total"))
        mean = sums.sum() / calls.sum()
        total += mean
        deviations.append((sums - mean * calls) / calls.sum())
    return math.log(total), np.sum(deviations, axis=0) / total


def _launch_of(slices: pd.DataFrame) -> npt.NDArray[np.intp]:
    """Number each slice's launch, counting from 0 without gaps."""
    return np.unique(slices.index.get_level_values("launch").to_numpy(), return_inverse=True)[1]


def spread(values: npt.ArrayLike) -> Json:
    """Describe all samples pooled, by the columns of summary.csv. This gives no interval."""
    samples = np.asarray(values, float)
    known = samples[~np.isnan(samples)]
    quantiles = np.quantile(known, list(QUANTILES.values())).tolist()
    return dict(zip(QUANTILES, quantiles, strict=True)) | {
        "n": len(samples),
        "total": float(known.sum()),
        "mean": float(known.mean()),
        "sd": float(known.std(ddof=1)) if len(known) > 1 else math.nan,
    }


def histogram(values: pd.Series) -> list[tuple[float, float, int]]:
    """List the edges and the count of each bin that is not empty. All series share the edges."""
    bins = np.floor(np.log2(values.clip(lower=1).to_numpy()) * BINS_PER_OCTAVE)
    return [
        (2 ** (number / BINS_PER_OCTAVE), 2 ** ((number + 1) / BINS_PER_OCTAVE), int(count))
        for number, count in zip(*np.unique(bins, return_counts=True), strict=True)
    ]
