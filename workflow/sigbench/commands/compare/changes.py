"""Changes from one set of results to another. Only what is exact, or interleaved, decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...analysis.statistics import of_launches
from ...files import Json
from ...store.run import SERIES, StoredRun, cost

PLACE = ("study", "experiment", "hardware", "case")
COLUMNS = (
    *PLACE,
    *SERIES[:-1],
    "before",
    "after",
    "ratio",
    "ratio_low",
    "ratio_high",
    "verdict",
    "detail",
)
REGRESSIONS = ("worse", "vanished", "failed")
# Counts repeat five times as closely, and a change of any code moves them a little.
LEAST_EXACT_EFFECT = 0.005
ENCODED = (
    "public_key",
    "bare_public_key",
    "secret_key",
    "signature",
    "ciphertext",
    "shared_secret",
    "sent",
)


@dataclass(frozen=True)
class Side:
    """Its rows of summary.csv, checks.csv and instructions.csv."""

    summary: Sequence[Json]
    checks: Sequence[Json]
    calls: Sequence[Json] = field(default_factory=list)

    @classmethod
    def of(cls, run: StoredRun) -> "Side":
        return cls(run.table("summary"), run.table("checks"), run.table("instructions"))

    def counted(self) -> dict[tuple[object, ...], list[float]]:
        found = defaultdict(list)
        for row in self.calls:
            found[series_of(row | {"metric": "instructions"})].append(row["instructions"])
        return found


def series_of(row: Json) -> tuple[object, ...]:
    return tuple(None if row.get(key) == "" else row.get(key) for key in PLACE + SERIES)


def verdict_of(ratio: float, low: float, high: float, least: float) -> str:
    if low > 1 and ratio >= 1 + least:
        return "worse"
    return "better" if high < 1 and ratio <= 1 / (1 + least) else "same"


def _is_exact(row: Json) -> bool:
    """On a host, the stack depends on which code a library picks for the processor."""
    sized = row["metric"] == "bytes" and (row["quantity"] in ENCODED or row["kind"] == "simulated")
    return sized or row["metric"] in ("cycles", "instructions")


def _exact_change(old: Json, new: Json, calls: Sequence[list[float]], *, same_seeds: bool) -> Json:
    ratio = low = high = cost(new) / cost(old) if cost(old) else float(1 + (cost(new) > 0))
    encoded = new["quantity"] in ENCODED
    if encoded or not same_seeds:
        # The lengths that a run happens to see vary, so it takes ranges that do not meet.
        low, high = (
            new["ci_low"] / (old["ci_high"] or 0.5),
            (new["ci_high"] or 1) / (old["ci_low"] or 1),
        )
    elif new["statistic"] == "mean" and len(calls[0]) == len(calls[1]) > 1:
        # If the new code draws its randomness in another way, the seeds no longer pair.
        paired = of_launches(np.array(calls[1]), np.array(calls[0]), confidence=0.999)
        low, high = paired.low, paired.high
    least = 0 if encoded else LEAST_EXACT_EFFECT
    return {
        "ratio": ratio,
        "ratio_low": low,
        "ratio_high": high,
        "verdict": verdict_of(ratio, low, high, least),
    }


def _case_changes(before: Side, after: Side) -> Iterator[Json]:
    old, new = (
        {(row["hardware"], row["case"]): row for row in side.summary} for side in (before, after)
    )
    failures = {(r["hardware"], r["case"]): r for r in after.checks if r["status"] == "failed"}
    for key, row in (old | new | failures).items():
        place = {name: row.get(name) for name in PLACE}
        if key in failures:
            yield place | {"verdict": "failed", "detail": f"{row['check']}: {row['detail']}"}
        elif key not in old or key not in new:
            yield place | {"verdict": "new" if key in new else "vanished"}


def changes_between(before: Side, after: Side, *, same_seeds: bool = True) -> list[Json]:
    """Times from two runs are there too, with the verdict `undecided`."""
    changes = list(_case_changes(before, after))
    old_rows, counted = (
        {series_of(row): row for row in before.summary},
        (before.counted(), after.counted()),
    )
    for new in after.summary:
        if (old := old_rows.get(key := series_of(new))) is None:
            continue
        change = {name: new.get(name) for name in PLACE + SERIES} | {
            "before": cost(old),
            "after": cost(new),
        }
        if _is_exact(new):
            changes.append(
                change
                | _exact_change(old, new, [side[key] for side in counted], same_seeds=same_seeds)
            )
        elif new["metric"] in ("ns", "per_second") and new["kind"] == "measured":
            changes.append(change | {"ratio": cost(new) / cost(old), "verdict": "undecided"})
    return changes


def differences(before: StoredRun, after: StoredRun) -> Iterator[str]:
    """What a reader must know of two runs."""

    def machines(run: StoredRun) -> list[str]:
        return sorted(
            {
                f"{m['cpu']} with {m['cores']} cores"
                for m in run.facts("machine")
                if isinstance(m, dict)
            }
        )

    facts = {
        "run format": [run.description["format"] for run in (before, after)],
        "machine": [", ".join(machines(run)) for run in (before, after)],
        "preset": [run.description["preset"] for run in (before, after)],
    } | {
        key: [", ".join(map(str, run.facts(key))) for run in (before, after)]
        for key in ("runtime", "seed", "sigbench")
    }
    yield from (
        f"The {name} differs: {old}, then {new}."
        for name, (old, new) in facts.items()
        if old != new
    )
    old, new = (run.description["implementations"] for run in (before, after))
    for key, name in (
        ("source_hash", "sources"),
        ("flags", "compiler flags"),
        ("packages", "packages"),
    ):
        if changed := [one for one in new if one in old and old[one].get(key) != new[one].get(key)]:
            yield f"The {name} differ for {', '.join(changed)}."
