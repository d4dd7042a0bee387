"""sigbench recommend"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ...analysis.candidates import Candidate, Question, ranked
from ...analysis.run_costs import read_run
from ...config.cases import Catalogue
from ...config.workloads import read_workloads
from ...errors import InputError, unknown
from ...paths import REFERENCE_RUN
from ...store.rows import Origin
from ...store.run import StoredRun
from ...tables import FORMATS, as_text
from ...units import counted, duration, factor
from ..keys.user_files import read_input
from ..options import PATH, format_option
from .cost_table import read_costs

COLUMNS = ("case", "cost", "relative")
MIN_RATIO, MAX_RATIO = 1e-15, 1e15


def _ratio(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not MIN_RATIO <= value <= MAX_RATIO:
        raise click.BadParameter(f"must be from {MIN_RATIO:g} to {MAX_RATIO:g}, not {value:g}")
    return value


@click.command()
@click.option("--verifies-per-signature", "verifies", type=float, callback=_ratio, metavar="X")
@click.option("--signatures-per-key", "per_key", type=float, callback=_ratio, metavar="Y")
@click.option(
    "--signatures-per-update",
    "per_update",
    type=float,
    callback=_ratio,
    metavar="Z",
    help="Rank by M3*, which counts the cost of updating a key.",
)
@click.option("--workload", metavar="NAME", help="Take X, Y and Z from this workload.")
@click.option("--run", type=PATH, metavar="DIR", help="[default: the reference run]")
@click.option("--hardware", metavar="PROFILE", help="Rank on this profile.  [default: the first]")
@click.option("--costs", type=PATH, metavar="CSV", help="Your own table, in place of a run.")
@click.option("--security", type=click.IntRange(1), metavar="BITS", help="At least this level.")
@click.option("--signature-bytes", type=click.IntRange(1), help="At most this size.")
@click.option("--post-quantum", is_flag=True, help="Only post-quantum schemes.")
@click.option("--forward-secure", is_flag=True, help="Only forward-secure schemes.")
@click.option("--insecure", is_flag=True, help="Also schemes that are marked as broken or weak.")
@format_option
def recommend(
    verifies: float | None,
    per_key: float | None,
    per_update: float | None,
    workload: str | None,
    run: Path | None,
    hardware: str | None,
    costs: Path | None,
    layout: str,
    **filters: Any,
) -> None:
    """Rank schemes by what one verification costs, with its share of signing and of keys.

    As CSV or JSON, the cost is in milliseconds.
    """
    if workload:
        workloads = read_workloads(Path.cwd())
        if workload not in workloads:
            raise InputError(unknown("workload", workload, workloads))
        named = workloads[workload]
        verifies = verifies or named.verifies_per_signature
        if filters["forward_secure"] and not per_key:
            per_update = per_update or named.signatures_per_update
        per_key = per_key or named.signatures_per_key
    if not (verifies and (signatures := per_update or per_key)):
        raise InputError(
            "give --workload, or --verifies-per-signature with --signatures-per-key or "
            "--signatures-per-update"
        )
    question = Question(verifies, signatures, starred=bool(per_update), **filters)
    candidates, source = _candidates(run, hardware, costs)
    question.require_known(candidates, source)
    ranking = ranked(candidates, question)
    marked = sum(bool(candidate.marks) for candidate in candidates)
    if marked and not question.insecure:
        click.echo(f"Left out, as marked insecure: {counted(marked, 'case')}", err=True)
    if not ranking:
        raise InputError(
            f"none of the {counted(len(candidates), 'case')} of {source} meets those conditions"
        )
    _warn_of_waivers(candidate for _, candidate in ranking)
    if layout == "table":
        click.echo(_as_table(ranking, question, source), nl=False)
        return
    for _, candidate in ranking:
        if remarks := _remarks(candidate):
            click.echo(f"{candidate.case}: {remarks}", err=True)
    rows = [
        {"case": candidate.case, "cost": ns / 1e6, "relative": ns / ranking[0][0]}
        for ns, candidate in ranking
    ]
    click.echo(FORMATS[layout](rows, COLUMNS), nl=False)


def _candidates(
    run: Path | None, hardware: str | None, costs: Path | None
) -> tuple[list[Candidate], str]:
    """Read the candidates from a table of costs or a run, and name that source."""
    if costs:
        if run or hardware:
            raise InputError(
                "--costs takes the place of a run, so give neither --run nor --hardware"
            )
        return read_costs(costs, read_input(costs), Catalogue.of(Path.cwd())), str(costs)
    stored = StoredRun(run or REFERENCE_RUN)
    candidates, profile, incomplete = read_run(stored, hardware)
    if incomplete:
        click.echo(
            f"Left out, as not all of their work was timed: {counted(incomplete, 'case')}", err=True
        )
    if not run:
        click.echo("These are the reference machine's costs; --run takes your own", err=True)
    return candidates, f"{stored.name if run else 'the reference run'} ({profile})"


def _warn_of_waivers(candidates: Iterable[Candidate]) -> None:
    """Print the cautions of the cases that waive a check, even if their run predates the waiver."""
    catalogue = Catalogue.of(Path.cwd())
    cautions: dict[str, None] = {}
    for candidate in candidates:
        with suppress(InputError):
            case = catalogue.case(candidate.case)
            name = f"{case.scheme.name}@{case.implementation.name}"
            if case.scheme.waive:
                cautions |= dict.fromkeys(f"caution: {name}: {text}" for text in case.cautions)
    for caution in cautions:
        click.echo(caution, err=True)


def _remarks(candidate: Candidate) -> str:
    origin = "" if candidate.kind in (Origin.MEASURED, Origin.IMPORTED) else candidate.kind
    return ", ".join(filter(None, (candidate.marks, candidate.findings, origin)))


def _as_table(ranking: list[tuple[float, Candidate]], question: Question, source: str) -> str:
    rows = [
        {
            "cost": duration(ns),
            "relative": factor(ns / ranking[0][0]),
            "security": f"{candidate.security:.0f} bits" if candidate.security else "",
            "note": _remarks(candidate),
            "case": candidate.case,
        }
        for ns, candidate in ranking
    ]
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    note = (
        f"{question.metric}, from {source}. Verifications per signature: "
        f"{question.verifies:,.10g}; signatures per {'update' if question.starred else 'key'}: "
        f"{question.signatures:,.10g}.\n"
    )
    if question.starred and not all(candidate.forward_secure for _, candidate in ranking):
        note += "A scheme that is not forward-secure pays for a new key at each update.\n"
    if ranking[0][1].kind != Origin.IMPORTED:
        note += (
            "The machine drifts between experiments: confirm a close call with `sigbench bench`.\n"
        )
    return as_text(rows, columns) + note
