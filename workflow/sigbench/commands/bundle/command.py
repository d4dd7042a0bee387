"""The commands `sigbench bundle` and `reproduce`."""

import itertools
import json
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from ...config.settings import read_settings
from ...errors import InputError, MachineError, unknown
from ...files import Json, read_cached, write_json, write_text
from ...paths import ROOT, cache_folder, cache_root
from ...pipeline.plan import Plan
from ...store.run import StoredRun
from ...tables import FORMATS, as_text
from ...units import counted, factor_with_range
from ...wheel import python_packages, write_wheel
from ..options import PATH, format_option, runtime_option, settings_with
from . import anonymity, archive
from .agreement import COLUMNS, DISAGREEMENTS, side_by_side
from .gathering import gather
from .readme import readme

REDRAW, COMMAND = "sigbench.bundling.redraw", "sigbench"
REPRODUCED = "reproduced"
MAX_FILES_NAMED = 10


def _plan_of(run: StoredRun) -> Plan:
    """Rebuild the plan of a stored run. Raise InputError if the project has changed since."""
    values = read_cached(run.folder / "work/settings.json")
    if values is None or run.folder.resolve().parent != Path("results").resolve():
        raise InputError(f"{run.name} is not a complete run in this folder's results/")
    settings = read_settings(Path.cwd(), values | {"run": run.folder.resolve().name}, run.name)
    # This plan includes the jobs that only a cluster could run.
    plan = Plan(settings, as_stored=True)
    for job in (*Plan(settings).jobs, *plan.jobs):
        # The checks' version, which may follow the content's name, does not matter here.
        stored = replace(job, as_stored=True)
        if stored.measured and stored.name.startswith(job.content_name):
            continue
        raise InputError(
            f"the sources or the grid of {job.title} have changed since {run.name}; run it again"
        )
    return plan


def _print_files(text: str, paths: list[Path], home: Path) -> None:
    if paths:
        names = [str(path.relative_to(home)) for path in paths[:MAX_FILES_NAMED]]
        more = ", ..." if len(paths) > len(names) else ""
        click.echo(f"{text}: {', '.join(names)}{more}", err=True)


def _anonymise(plan: Plan, project: Path, hidden: tuple[str, ...]) -> None:
    own = [impl for job in plan.jobs for impl in job.implementations if not impl.built_in]
    sources = {impl.source for impl in own if impl.source}
    texts = {*hidden, *anonymity.identities([Path.cwd(), *(source.folder for source in sources)])}
    texts |= {str(source.url or source.path) for source in sources} | {str(Path.home())} - {"/"}
    anonymity.forget_commits(project / plan.folder)
    _print_files("Names or paths were replaced in", list(anonymity.redact(project, texts)), project)
    _print_files(
        "warning: these may still name someone",
        list(anonymity.suspect_files(project, texts)),
        project,
    )


def _redraw(folder: Path, manifest: Json) -> None:
    """Make the bundle's tables and report from its samples, with its own sigbench."""
    if archive.run_own_sigbench(folder, REDRAW, json.dumps(manifest["settings"])):
        raise MachineError("the bundle's tables and report could not be made from its samples")
    for name in ("work", "logs"):
        shutil.rmtree(folder / archive.PROJECT / manifest["run"] / name)


@click.command()
@click.argument("name", required=False, metavar="[RUN]")
@click.option("--out", type=PATH, default="artifact.tar.gz", show_default=True, metavar="FILE")
@click.option(
    "--anonymous", is_flag=True, help="Remove commits, paths, and the names that git knows."
)
@click.option(
    "--hide",
    multiple=True,
    metavar="TEXT",
    help="Anonymise, and remove this text too; may be repeated.",
)
@click.option("--force", is_flag=True, help="Overwrite the file.")
def bundle(
    name: str | None, out: Path, anonymous: bool, hide: tuple[str, ...], force: bool
) -> None:
    """Put a run, and all that it takes to repeat it, into one archive."""
    if out.exists() and not force:
        raise InputError(f"{out} exists; name another --out, or give --force")
    plan = _plan_of(StoredRun(Path(name or settings_with().run)))
    kept = {key: plan.settings.values[key] for key in ("run", "runtime", "machine")}
    manifest = {"format": archive.FORMAT, "run": str(plan.folder), "settings": kept}
    with tempfile.TemporaryDirectory(dir=cache_folder("bundles")) as scratch:
        folder, project = Path(scratch), Path(scratch, archive.PROJECT)
        gather(plan, project)
        # Remove this machine's paths, since the record of a failure names its log.
        list(
            anonymity.redact(
                project / plan.folder, map(str, (cache_root(), ROOT, Path.cwd())), "..."
            )
        )
        if anonymous or hide:
            kept["machine"] = None
            _anonymise(plan, project, hide)
        wheel = write_wheel(folder)
        click.echo("Drawing the bundle's report from its own files", err=True)
        _redraw(folder, manifest)
        write_json(folder / archive.MANIFEST, manifest)
        write_text(folder / "requirements.txt", "".join(f"{line}\n" for line in python_packages()))
        write_text(folder / "README.md", readme(plan, StoredRun(project / plan.folder), wheel.name))
        archive.pack(folder, out)
    click.echo(f"The bundle is {out} ({out.stat().st_size / 1e6:.1f} MB)")


def _tables(run: Path) -> dict[str, bytes]:
    """Read a run's CSV and LaTeX tables, by their paths in its folder."""
    paths = [*run.glob("*.csv"), *run.glob("report/tables/*"), *run.glob("report/*.tex")]
    return {str(path.relative_to(run)): path.read_bytes() for path in paths}


def _as_readable_table(rows: list[Json]) -> str:
    def cell(row: Json, side: str) -> str:
        value, low, high = (row.get(side + end) for end in ("", "_low", "_high"))
        number = factor_with_range(value, low or float("nan"), high or 0) if value else ""
        return (
            f"{row[f'{side}_verdict']} {number.replace('×', '')}"
            if row["what"] == "claim"
            else number
        )

    shown = [
        {"study": row["study"], "subject": f"{row['subject']} {row.get('op', '')}".strip()}
        | {"against": row.get("baseline"), "bundled": cell(row, "bundled")}
        | {"reproduced": cell(row, "reproduced"), "agreement": row["agreement"]}
        for row in rows
    ]
    tally = ", ".join(
        f"{word}: {count}" for word, count in Counter(r["agreement"] for r in rows).items()
    )
    return (
        f"{as_text(shown, list(shown[0]))}\n{tally}\n"
        if shown
        else "There is no ratio and no claim.\n"
    )


@click.command()
@click.argument("given", type=PATH, metavar="BUNDLE")
@click.option("--redraw", is_flag=True, help="Measure nothing: make its tables and figures again.")
@click.option("--studies", metavar="NAME,...", help="Measure only these.")
@click.option("--out", type=PATH, metavar="DIR", help="A new folder.  [default: reproduction-N]")
@format_option
@runtime_option
def reproduce(
    given: Path,
    redraw: bool,
    studies: str | None,
    out: Path | None,
    layout: str,
    runtime: str | None,
) -> int:
    """Measure a bundle again, and set its ratios and verdicts beside yours. This runs its code."""
    numbered = (Path(f"reproduction-{number}") for number in itertools.count(1))
    out = out or next(path for path in numbered if not path.exists())
    if out.exists():
        raise InputError(f"{out} exists; name another --out")
    try:
        manifest = archive.unpack(given, out)
        home = out / archive.PROJECT / manifest["run"]
        known = StoredRun(home).description["studies"]
        for name in studies.split(",") if studies else ():
            if name not in known:
                raise InputError(unknown("study", name, known))
    except InputError:
        shutil.rmtree(out, ignore_errors=True)
        raise
    if redraw:
        before = _tables(home)
        for name in before:
            (home / name).unlink()
        _redraw(out, manifest)
        after = _tables(home)
        changed = sorted(name for name in before | after if before.get(name) != after.get(name))
        outcome = (
            f"These differ: {', '.join(changed)}"
            if changed
            else f"All {counted(len(after), 'table')} are identical"
        )
        click.echo(f"{outcome}. The report is at {home / 'report/index.html'}")
        return int(bool(changed))
    options = {"run": f"{REPRODUCED}-{home.name}", "studies": studies, "runtime": runtime}
    settings = [f"{key}={value}" for key, value in options.items() if value]
    status = archive.run_own_sigbench(out, COMMAND, "run", "--config", *settings)
    if not ((again := home.with_name(f"{REPRODUCED}-{home.name}")) / "run.json").exists():
        raise MachineError(f"the measurement in {out} did not finish")
    rows = list(side_by_side(StoredRun(home), StoredRun(again)))
    click.echo(
        _as_readable_table(rows) if layout == "table" else FORMATS[layout](rows, COLUMNS), nl=False
    )
    return int(bool(status) or any(row["agreement"] in DISAGREEMENTS for row in rows))
