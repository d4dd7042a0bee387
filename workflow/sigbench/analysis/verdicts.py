"""Computes the verdict on a published claim."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..config.claims import Choice, Claim, Term
from ..config.expressions import evaluate
from ..store.metrics import PUBLISHED_SIZES
from ..store.rows import ClaimRow, Origin, SummaryRow
from .choices import MAP_RATIOS, Field
from .statistics import Estimate, of_launches
from .timings import Timing, ratio


@dataclass(frozen=True)
class Evidence:
    """The results of one experiment that claims and named numbers are computed from."""

    timings: Sequence[Timing] = ()
    # Its rows of summary.csv, and those of its energy models.
    rows: Sequence[SummaryRow] = field(default_factory=list)
    lifetimes: Field | None = None


def verdict(measured: Estimate | None, lowest: float, highest: float) -> str:
    """Judge a claim. The whole interval must lie inside its range, or outside it, to decide."""
    if measured is None:
        return "not measured"
    if lowest <= measured.low and measured.high <= highest:
        return "holds"
    if measured.high < lowest or measured.low > highest:
        return "differs"
    return "inconclusive"


def _timing(term: Term, evidence: Evidence) -> Timing | None:
    """Find the measured timing that a term names. An extrapolated one cannot test a claim."""
    for timing in evidence.timings:
        if (
            (timing.case, timing.op, timing.kind) == (term.case, term.op, Origin.MEASURED)
            and term.message_bytes in (None, timing.message_bytes)
            and term.lines in (None, timing.lines)
        ):
            return timing
    return None


def _time_ratio(claim: Claim, evidence: Evidence) -> Estimate | None:
    sides = [[_timing(t, evidence) for t in side] for side in (claim.numerator, claim.denominator)]
    numerator, denominator = ([timing for timing in side if timing] for side in sides)
    complete = all(all(side) for side in sides)
    return ratio(numerator, denominator, claim.statistic) if complete else None


def _size_ratio(claim: Claim, evidence: Evidence) -> Estimate | None:
    """Compute a ratio of sizes, with the range that was seen in place of an interval."""
    rows = {(row.case, row.quantity): row for row in reversed(evidence.rows)}
    if any((term.case.name, term.op) not in rows for term in claim.numerator + claim.denominator):
        return None

    def total(side: tuple[Term, ...], column: str) -> float:
        return float(sum(getattr(rows[term.case.name, term.op], column) for term in side))

    value, low, high = (
        total(claim.numerator, above) / total(claim.denominator, below)
        for above, below in (("median", "median"), ("minimum", "maximum"), ("maximum", "minimum"))
    )
    return Estimate(value, low, high, launches=0)


def _choice_ratio(choice: Choice, competitors: Field) -> Estimate | None:
    """Compare cases under a workload, or else wherever on the map their ratio is largest.

    There is no ratio unless every case that the claim names was measured.
    """
    cases, against = ([case.name for case in side] for side in (choice.cases, choice.against))
    if any(competitors.kinds.get(case) != Origin.MEASURED for case in (*cases, *against)):
        return None
    points = list(itertools.product(MAP_RATIOS, repeat=2))
    if workload := choice.workload:
        per_update = choice.metric.endswith("*")
        signatures = workload.signatures_per_update if per_update else workload.signatures_per_key
        points = [(workload.verifies_per_signature, signatures)]
    pairs = [
        (
            competitors.ranked(cases, choice.metric, *point)[-1 if choice.most_expensive else 0][1],
            competitors.ranked(against, choice.metric, *point)[0][1],
        )
        for point in points
    ]
    return of_launches(*max(pairs, key=lambda pair: pair[0].sum() / pair[1].sum()))


def _by_formula(formula: str, claim: Claim, evidence: Mapping[str, Evidence]) -> Estimate | None:
    """Evaluate a claim's formula on its measured variables.

    The interval spans every combination of the variables' ends, which errs on the wide side.
    """
    values = {}
    for name, variable in claim.variables.items():
        rows = evidence.get(variable.experiment, Evidence()).rows
        if (row := variable.measure.row(rows, variable.case.name)) is None:
            return None
        values[name] = variable.measure.values(row)
    ends = itertools.product(*({low, high} for _, low, high in values.values()))
    corners = [evaluate(formula, dict(zip(values, corner, strict=True))) for corner in ends]
    centre = evaluate(formula, {name: value for name, (value, _, _) in values.items()})
    return Estimate(centre, min(centre, *corners), max(centre, *corners), launches=0)


def claim_row(claim: Claim, evidence: Mapping[str, Evidence]) -> ClaimRow:
    """Judge a claim, and make its row of claims.csv. `evidence` is keyed by experiment."""
    own = evidence.get(claim.experiment, Evidence())
    if claim.formula:
        measured = _by_formula(claim.formula, claim, evidence)
    elif claim.choice:
        measured = _choice_ratio(claim.choice, own.lifetimes) if own.lifetimes else None
    else:
        compare = _size_ratio if claim.numerator[0].op in PUBLISHED_SIZES else _time_ratio
        measured = compare(claim, own)
    return ClaimRow(
        claim=claim.name,
        source=claim.source,
        published=claim.published,
        measured=measured.value if measured else None,
        low=measured.low if measured else None,
        high=measured.high if measured else None,
        verdict=verdict(measured, claim.lowest, claim.highest),
        text=claim.marked_text,
        unit=claim.unit,
        holds_from=claim.lowest,
        holds_to=claim.highest if math.isfinite(claim.highest) else None,
    )
