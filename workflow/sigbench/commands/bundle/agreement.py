"""A bundle's ratios and verdicts, beside those of its reproduction."""

from collections.abc import Iterator

from ...files import Json
from ...store.run import SERIES, StoredRun

COLUMNS = (
    *("study", "experiment", "hardware", "what", "subject", "baseline", "op"),
    *(
        f"{side}{end}"
        for side in ("bundled", "reproduced")
        for end in ("", "_low", "_high", "_verdict")
    ),
    "agreement",
)
DISAGREEMENTS = ("contradicts", "missing")
PLACE = ("study", "experiment", "hardware", "case", "baseline", *SERIES)


def _side(name: str, row: Json | None, *columns: str) -> Json:
    ends = ("", "_low", "_high", "_verdict")
    return (
        {name + end: row[column] for end, column in zip(ends, columns, strict=False)} if row else {}
    )


def _direction(row: Json) -> int:
    return int((row["ratio_low"] or 0) > 1) - int((row["ratio_high"] or 1) < 1)


def _of_ratios(old: Json, new: Json | None) -> str:
    """Another machine has other ratios, so only a reversed order contradicts."""
    if not (new and new["ratio"]):
        return "missing"
    if _direction(old) * _direction(new) < 0:
        return "contradicts"
    lows, highs = (
        [row[end] or row["ratio"] for row in (old, new)] for end in ("ratio_low", "ratio_high")
    )
    if max(lows) <= min(highs):
        return "overlaps"
    return "same order" if _direction(old) == _direction(new) else "undecided"


def _of_verdicts(old: str, new: str) -> str:
    if old == new:
        return "same"
    if {old, new} == {"holds", "differs"}:
        return "contradicts"
    return "missing" if new == "not measured" else "undecided"


def side_by_side(bundled: StoredRun, reproduced: StoredRun) -> Iterator[Json]:
    """Of the studies that were reproduced, on the profiles that could run."""
    ran = {(m["study"], m["hardware"]) for m in reproduced.description["measurements"]}
    ratios = {tuple(map(row.get, PLACE)): row for row in reproduced.table("comparisons")}
    for old in bundled.table("comparisons"):
        if (
            (old["study"], old["hardware"]) in ran
            and old["ratio"]
            and old["case"] != old["baseline"]
        ):
            new = ratios.get(tuple(map(old.get, PLACE)))
            yield old | {
                **{"what": "ratio", "subject": old["case"], "agreement": _of_ratios(old, new)},
                **_side("bundled", old, "ratio", "ratio_low", "ratio_high"),
                **_side("reproduced", new, "ratio", "ratio_low", "ratio_high"),
            }
    claims = {
        (row["study"], row["hardware"], row["claim"]): row for row in reproduced.table("claims")
    }
    for old in bundled.table("claims"):
        if new := claims.get((old["study"], old["hardware"], old["claim"])):
            yield old | {
                **{"what": "claim", "subject": old["claim"]},
                **_side("bundled", old, "measured", "low", "high", "verdict"),
                **_side("reproduced", new, "measured", "low", "high", "verdict"),
                "agreement": _of_verdicts(old["verdict"], new["verdict"]),
            }
