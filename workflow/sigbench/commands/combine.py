"""sigbench combine"""

from dataclasses import replace
from pathlib import Path

import click

from ..errors import InputError
from ..store.csv_tables import write_rows
from ..store.rows import TABLES
from ..store.run import StoredRun
from .options import PATH


def _named(given: tuple[str, ...]) -> dict[str, StoredRun]:
    """Open each run, under the name before its = or else under its machine's name."""
    runs = []
    for text in given:
        name, _, folder = ("", "", text) if Path(text).exists() else text.rpartition("=")
        run = StoredRun(Path(folder))
        runs.append((name or ", ".join(dict.fromkeys(row.machine for row in run.summary)), run))
    names = [name for name, _ in runs]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"two runs are from '{name}'; tell them apart as NAME=RUN")
    return dict(runs)


@click.command()
@click.argument("given", nargs=-1, required=True, metavar="[NAME=]RUN...")
@click.option("--out", type=PATH, default="results/combined", show_default=True, metavar="DIR")
def combine(given: tuple[str, ...], out: Path) -> None:
    """Put runs from several machines into one report, each under its own name."""
    # Imported here, so that the other commands start without numpy and scipy.
    from ..report.assurance import provenance_section
    from ..report.platforms import platform_sections
    from ..report.writing import write_page

    if (out / "run.json").exists():
        raise InputError(f"{out} is a run, and would be overwritten; name another --out")
    runs = _named(given)
    sections = platform_sections(runs)
    if not sections:
        raise InputError("these runs have no experiment in common")
    for table in ("summary", "comparisons"):
        rows = [
            replace(row, machine=name) for name, run in runs.items() for row in run.table(table)
        ]
        write_rows(out / f"{table}.csv", TABLES[table], rows)
    sections += [provenance_section(run.description, name) for name, run in runs.items()]
    page = {"title": "sigbench report: several machines", "subtitle": " · ".join(runs)}
    click.echo(f"The report is at {write_page(page | {'sections': sections}, out)}")
