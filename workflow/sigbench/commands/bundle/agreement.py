"""Compares a bundle's ratios and verdicts with those of its reproduction."""

from collections.abc import Iterator

from ...files import Json
from ...store.rows import SERIES, ClaimRow, ComparisonRow
from ...store.run import StoredRun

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


def _identity(row: ComparisonRow) -> tuple[object, ...]:
    """Return what identifies the same ratio in both runs."""
    series = (getattr(row, column, None) for column in SERIES)
    return (row.study, row.experiment, row.hardware, row.case, row.baseline, *series)


def _ratio_columns(side: str, row: ComparisonRow | None) -> Json:
    if row is None:
        return {}
    return {side: row.ratio, f"{side}_low": row.ratio_low, f"{side}_high": row.ratio_high}


def _claim_columns(side: str, row: ClaimRow) -> Json:
    interval = {f"{side}_low": row.low, f"{side}_high": row.high}
    return {side: row.measured, **interval, f"{side}_verdict": row.verdict}


def _direction(row: ComparisonRow) -> int:
    """Return 1 if the case is clearly slower than its baseline, -1 if clearly faster, else 0."""
    return int((row.ratio_low or 0) > 1) - int((row.ratio_high or 1) < 1)


def _ratio_agreement(old: ComparisonRow, new: ComparisonRow | None) -> str:
    """Judge two ratios. Only a reversed order contradicts, since ratios vary with the machine."""
    if not (old.ratio and new and new.ratio):
        return "missing"
    if _direction(old) * _direction(new) < 0:
        return "contradicts"
    highest_low = max(old.ratio_low or old.ratio, new.ratio_low or new.ratio)
    lowest_high = min(old.ratio_high or old.ratio, new.ratio_high or new.ratio)
    if highest_low <= lowest_high:
        return "overlaps"
    return "same order" if _direction(old) == _direction(new) else "undecided"


def _verdict_agreement(old: str, new: str) -> str:
    if old == new:
        return "same"
    if {old, new} == {"holds", "differs"}:
        return "contradicts"
    return "missing" if new == "not measured" else "undecided"


def side_by_side(bundled: StoredRun, reproduced: StoredRun) -> Iterator[Json]:
    """Give a row for each ratio and claim of the studies and profiles that were measured again."""
    ran = {(m["study"], m["hardware"]) for m in reproduced.description["measurements"]}
    ratios = {_identity(row): row for row in reproduced.comparisons}
    for old in bundled.comparisons:
        if (old.study, old.hardware) in ran and old.ratio and old.case != old.baseline:
            new = ratios.get(_identity(old))
            yield vars(old) | {
                **{"what": "ratio", "subject": old.case, "agreement": _ratio_agreement(old, new)},
                **_ratio_columns("bundled", old),
                **_ratio_columns("reproduced", new),
            }
    claims = {(row.study, row.hardware, row.claim): row for row in reproduced.claims}
    for claim in bundled.claims:
        if again := claims.get((claim.study, claim.hardware, claim.claim)):
            yield vars(claim) | {
                **{"what": "claim", "subject": claim.claim},
                **_claim_columns("bundled", claim),
                **_claim_columns("reproduced", again),
                "agreement": _verdict_agreement(claim.verdict, again.verdict),
            }
