"""The value of each number that a study names."""

from ..config.cases import Case
from ..config.macros import Macro
from ..files import Json
from .timings import Timing, ratio
from .verdicts import Evidence


def _timing(case: Case, row: Json, evidence: Evidence) -> Timing | None:
    wanted = (case, *(row.get(key) for key in ("op", "message_bytes", "lines")))
    return next(
        (t for t in evidence.timings if (t.case, t.op, t.message_bytes, t.lines) == wanted), None
    )


def number_row(macro: Macro, evidence: Evidence) -> Json:
    """It has no value where the preset leaves a case out, or one has failed."""
    cases = [macro.case, *([macro.over] if macro.over else [])]
    rows = [row for case in cases if (row := macro.measure.row(evidence.rows, case.name))]
    identity = {
        "name": macro.name,
        "case": macro.case.name,
        "baseline": macro.over and macro.over.name,
    }
    if len(rows) < len(cases):
        return identity
    value, low, high = macro.measure.values(rows[0])
    if macro.over:
        below, lowest, highest = macro.measure.values(rows[1])
        if not lowest:
            return identity
        value, low, high = value / below, low / highest, high / lowest
        timings = [
            t for case, row in zip(cases, rows, strict=True) if (t := _timing(case, row, evidence))
        ]
        statistic = macro.measure.statistic
        is_time = rows[0]["metric"] == "ns" and statistic in (None, "median", "mean")
        if is_time and len(timings) == 2 and (paired := ratio(timings[:1], timings[1:], statistic)):
            value, low, high = paired.value, paired.low, paired.high
    kind = next((row["kind"] for row in rows if row["kind"] != "measured"), "measured")
    found = {"op": rows[0]["op"], "metric": rows[0]["metric"], "kind": kind}
    return identity | found | {"value": value, "low": low, "high": high}
