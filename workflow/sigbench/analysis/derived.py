"""What follows from timings by the other methods: whole loads, rates, shares and scaling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..config.experiments import LOADS_FIRST
from ..files import Json
from ..store.operations import COMMAND, PROCESS
from .statistics import spread
from .timings import Timing, ratio


def whole_loads(timings: Sequence[Timing], loads: Sequence[int]) -> Iterator[Timing]:
    """From the times of single lines. A load that was not run follows from the longest that was."""
    for case in dict.fromkeys(timing.case for timing in timings):
        run = {timing.lines or 0: timing for timing in timings if timing.case == case}
        for lines in loads:
            timing = run.get(lines, run[max(run)])
            slices = timing.slices["ns"].copy()
            slices["total"] *= lines
            slices["median"] = slices["total"] / slices["n"]
            launches = slices.groupby(level="launch")[["n", "total"]].sum()
            yield replace(
                timing,
                lines=lines,
                kind="measured" if lines in run else "extrapolated",
                slices={"ns": slices},
                spread={"ns": spread(launches["total"] / launches["n"]) | {"n": slices["n"].sum()}},
            )


def as_rate(row: Json) -> Json:
    """A summary row of nanoseconds a call, as calls a second."""
    opposite = {"ci_low": "ci_high", "minimum": "maximum", "q1": "q3", "mean_low": "mean_high"}
    opposite |= {high: low for low, high in opposite.items()} | {
        c: c for c in ("mean", "median", "q2")
    }
    inverted = {column: 1e9 / row[other] for column, other in opposite.items()}
    return row | inverted | {"metric": "per_second", "sd": None, "total": None, "p99": None}


def _row(
    timing: Timing, quantity: str, part: Timing, whole: Timing, over: int = 1
) -> Iterator[Json]:
    if found := ratio([part], [whole]):
        yield {
            "case": timing.case.name,
            "op": timing.op,
            "quantity": quantity,
            "value": found.value / over,
            "low": found.low / over,
            "high": found.high / over,
            "message_bytes": timing.message_bytes,
            "workers": timing.workers,
        }


def derived_rows(timings: Sequence[Timing]) -> Iterator[Json]:
    found = {(t.case, t.op, t.message_bytes, t.workers): t for t in timings}
    for timing in timings:
        case, size = timing.case, timing.message_bytes
        op = timing.op.removesuffix(PROCESS).removesuffix(COMMAND)
        if timing.workers and timing.workers > 1:
            alone = found[case, op, size, 1]
            yield from _row(timing, "scaling_efficiency", alone, timing, timing.workers)
        elif op != timing.op and op in LOADS_FIRST:
            yield from _row(timing, "share_of_operation", found[case, op, size, None], timing)
            loading = found[case, LOADS_FIRST[op], None, None]
            yield from _row(timing, "share_of_key_loading", loading, timing)
