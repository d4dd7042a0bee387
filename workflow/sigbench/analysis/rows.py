"""The rows of summary.csv, comparisons.csv and rankings.csv."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pandas as pd

from ..config.cases import Case
from ..files import Json
from .statistics import spread
from .timings import Timing, ratio, shared_statistic

NOTABLE_TIMER_SHARE = 0.05


def identity(case: Case, op: str, message_bytes: int | None) -> Json:
    return {
        "case": case.name,
        "scheme": case.scheme.name,
        "params": case.written_parameters,
        "impl": case.implementation.name,
        "op": op,
        "message_bytes": message_bytes,
        "kind": "measured",
    }


def _timed_identity(timing: Timing) -> Json:
    details = {"lines": timing.lines, "workers": timing.workers, "kind": timing.kind}
    return identity(timing.case, timing.op, timing.message_bytes) | details


def _note(timing: Timing, record: Json) -> str:
    notes = [timing.case.scheme.notes.get(timing.op, "")]
    empty_ns = record["implementations"][timing.case.implementation.key]["empty_ns"]
    if empty_ns > NOTABLE_TIMER_SHARE * timing.spread["ns"]["q1"]:
        notes.append(f"is so short that the timer's own {empty_ns} ns matter")
    return "; ".join(filter(None, notes))


def summary_row(timing: Timing, metric: str, record: Json) -> Json:
    """`record` is that of the measurement."""
    costs = {statistic: timing.cost(metric, statistic) for statistic in ("median", "mean")}
    cost = costs[timing.statistic]
    return _timed_identity(timing) | {
        "metric": metric,
        **timing.spread[metric],
        "median": costs["median"].value,
        "mean_low": costs["mean"].low,
        "mean_high": costs["mean"].high,
        "ci_low": cost.low,
        "ci_high": cost.high,
        "statistic": timing.statistic,
        "launches": cost.launches,
        "note": _note(timing, record),
    }


def observation_row(case: Case, observation: Json) -> Json:
    """Sizes and counts have their range in place of an interval."""
    values = observation["values"]
    return identity(case, observation["op"], observation["message_bytes"]) | {
        "metric": observation["metric"],
        "quantity": observation["quantity"],
        **spread(pd.Series(values)),
        "median": statistics.median(values),
        "ci_low": min(values),
        "ci_high": max(values),
        "statistic": "range",
        "party": observation.get("party"),
        "session": observation.get("session"),
        "signatures_seen": observation.get("signatures_seen"),
    }


def comparison_row(timing: Timing, baseline: Timing) -> Json:
    row = _timed_identity(timing) | {
        "metric": "ns",
        "baseline": baseline.case.name,
        "kind": baseline.kind if timing.kind == "measured" else timing.kind,
        "statistic": shared_statistic([timing, baseline]),
    }
    if found := ratio([timing], [baseline]):
        row |= {"ratio": found.value, "ratio_low": found.low, "ratio_high": found.high}
        row["launches"] = found.launches
    return row


def _groups(timings: Sequence[Timing]) -> list[list[Timing]]:
    """Workers of different cases never work in the same round, and so are not compared."""
    groups = defaultdict(list)
    for timing in (timing for timing in timings if timing.workers is None):
        groups[timing.op, timing.message_bytes, timing.lines, timing.group].append(timing)
    return list(groups.values())


def comparison_rows(timings: Sequence[Timing]) -> Iterator[Json]:
    """Each against the first of its group. The baseline's own second slot is the noise floor."""
    for baseline, *others in _groups(timings):
        yield from (comparison_row(timing, baseline) for timing in others)


def ranking_rows(timings: Sequence[Timing]) -> Iterator[Json]:
    """Each against the next cheaper, and the dearest also against the cheapest."""
    for group in _groups(timings):
        ranked = sorted(group, key=lambda timing: timing.cost().value)
        pairs = list(itertools.pairwise(ranked)) + [(ranked[0], ranked[-1])] * (len(ranked) > 2)
        yield from (comparison_row(dearer, cheaper) for cheaper, dearer in pairs)


def histogram_rows(timing: Timing) -> Iterator[Json]:
    for low, high, calls in timing.histogram:
        yield _timed_identity(timing) | {"from_ns": low, "to_ns": high, "calls": calls}


def case_row(case: Case) -> Json:
    signing = case.scheme.operations.get("sign")
    return {
        "case": case.name,
        "label": case.label,
        "security": case.security,
        "post_quantum": case.post_quantum,
        "code": case.implementation.code,
        "cautions": " ".join(case.cautions),
        "marks": " ".join(case.marks),
        "proof": case.proof,
        "forward_secure": case.has_periods,
        "one_time": case.scheme.one_time,
        "offline_work": bool(signing and signing.untimed_step and not case.scheme.one_time),
    }
