"""The rows of instruction counts. They are exact, but a long tail varies with the seed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ..config.cases import Case
from ..files import Json
from .rows import observation_row
from .statistics import of_launches


def counted_row(case: Case, seen: Json) -> Json:
    row = observation_row(case, seen)
    if seen["metric"] == "instructions" and case.scheme.operation(seen["op"]).long_tail:
        mean = of_launches(np.array(seen["values"], float))
        row |= {"statistic": "mean", "ci_low": mean.low, "ci_high": mean.high}
    return row


def call_rows(case: Case, seen: Json) -> Iterator[Json]:
    """Those of instructions.csv."""
    for call, value in enumerate(seen["values"] if seen["metric"] == "instructions" else ()):
        yield {
            "case": case.name,
            "op": seen["op"],
            "message_bytes": seen["message_bytes"],
            "call": call,
            "instructions": value,
        }


def exact_comparisons(rows: Sequence[Json], metric: str) -> Iterator[Json]:
    """Each against the first of its kind, from the ends of their ranges or intervals."""
    groups = defaultdict(list)
    for row in (row for row in rows if row["metric"] == metric):
        groups[row["op"], row["message_bytes"], row.get("party"), row.get("session")].append(row)
    for baseline, *others in groups.values():
        for row in others:
            ours, theirs = (
                r["mean" if r["statistic"] == "mean" else "median"] for r in (row, baseline)
            )
            yield row | {
                "baseline": baseline["case"],
                "ratio": ours / theirs,
                "ratio_low": row["ci_low"] / baseline["ci_high"],
                "ratio_high": row["ci_high"] / baseline["ci_low"],
            }
